"""Results as people and their programs read them."""
