"""What the pictures show: sampled frames, segments, scenes, and how well words match them."""
