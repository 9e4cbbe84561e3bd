"""The game: models, and functions over them. Dice come in as an argument; there is no I/O."""
