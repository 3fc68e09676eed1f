"""The dimensions of whisper-small."""

LAYERS = 12
HEADS = 12
WIDTH = 768
HEAD_WIDTH = WIDTH // HEADS
MEL_BINS = 80
POSITIONS = 1500  # encoder frames in the 30 s that Whisper was trained on
# The encoder layers, counted from 1, whose states the heads read. The decoder reads the last.
TAPPED_LAYERS = (4, 7, 10, 12)
TILE = 64  # frames of the decoder's keys that lie together, which halves the time to read them
