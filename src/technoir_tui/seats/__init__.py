"""The players' side of a campaign. `door.Seats` is all that their screens and pages may hold."""
