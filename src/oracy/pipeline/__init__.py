"""The stages joined up, with their cache and workers."""
