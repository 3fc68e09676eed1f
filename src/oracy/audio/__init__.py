"""From a file to samples, windows and contours."""
