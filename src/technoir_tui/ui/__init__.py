"""The interface. Only this package imports Textual."""
