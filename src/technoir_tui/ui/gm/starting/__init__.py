"""Before the game: picking a campaign, or making one."""
