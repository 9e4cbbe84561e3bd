"""What has happened, told as a story."""
