"""What a campaign keeps for its seats, in a folder that only its owner can read."""
