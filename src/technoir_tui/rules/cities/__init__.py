"""The campaign's own copies of its cities."""
