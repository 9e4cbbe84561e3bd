"""A campaign's folder: its state, its log, and the books that it is played from."""
