"""Cities as files: transmissions, their checks, and the importers."""
