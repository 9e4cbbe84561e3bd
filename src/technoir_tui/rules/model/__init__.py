"""What is stored of a game, and the move that changes it."""
