"""Rows, keys and text fields for any page. It knows neither Textual nor the game."""
