"""Training on a sheet of ratings, and evaluating a sheet of scores."""
