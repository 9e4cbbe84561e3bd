"""The pages of the players' screens, one to a module."""
