"""Facts, put into words. Nothing reads a sentence back, so any of them can be reworded."""
