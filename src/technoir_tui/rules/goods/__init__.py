"""Objects, Kreds, favors and push dice."""
