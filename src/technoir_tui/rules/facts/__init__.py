"""What a rule says has happened: one small value for each family of events, and no English."""
