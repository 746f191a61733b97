"""Text on screen: overlays that instruct, without logos, watermarks and the words on things."""
