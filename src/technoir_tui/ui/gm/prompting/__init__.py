"""What the GM's prompt adds: its own keys, offers, questions and previews."""
