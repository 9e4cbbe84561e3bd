"""The command language itself: how a line is read, completed and explained."""
