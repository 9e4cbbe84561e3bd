"""The players' pages, and their server."""
