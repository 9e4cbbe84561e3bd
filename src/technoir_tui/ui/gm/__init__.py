"""The GM's pages: the lobby, and the game with its tabs."""
