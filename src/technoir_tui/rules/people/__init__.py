"""Who is in the game, what they hold, and which scene they are in."""
