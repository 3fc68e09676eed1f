"""From an Analysis and its features to traits and a score."""
