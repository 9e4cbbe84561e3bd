"""Sessions, scenes and plans, and how characters come and go."""
