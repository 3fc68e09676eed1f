"""One command for each shipped weight file."""
