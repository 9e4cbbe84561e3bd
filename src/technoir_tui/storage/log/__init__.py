"""The log: its files, its entries, and which of them still stand."""
