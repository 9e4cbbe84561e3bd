"""All that touches Textual or the terminal. It knows pages, and nothing of the game."""
