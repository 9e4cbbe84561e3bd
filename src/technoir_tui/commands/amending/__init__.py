"""Mending the past: one entry is replaced or struck, and the later ones are played again."""
