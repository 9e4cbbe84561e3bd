"""How a report is written down. What it tells is decided one folder up."""
