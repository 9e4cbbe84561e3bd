"""What the players know: of the campaign, and of each thing that happens in it."""
