"""Models that learn from a user's ratings."""
