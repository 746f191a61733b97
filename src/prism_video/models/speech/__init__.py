"""Models that hear: a voice detector, Parakeet and Whisper."""
