"""The plot map, and how leads and notes grow it."""
