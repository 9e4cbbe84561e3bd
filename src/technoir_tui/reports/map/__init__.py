"""The plot map as it is told: its picture, its story and its past."""
