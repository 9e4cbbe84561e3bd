"""The players' screen. All that it shows comes from the players' view."""
