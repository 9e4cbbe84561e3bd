"""Files: campaign folders, the log, transmissions and importers."""
