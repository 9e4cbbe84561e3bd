"""What both the GM's pages and the players' are made of."""
