"""Actions, contention, and what follows harm."""
