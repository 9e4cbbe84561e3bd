"""What a player sees and may do from their seat."""
