"""From samples to timed words, syllables and phones."""
