"""What the words are doing in the utterance."""
