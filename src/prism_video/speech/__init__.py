"""From sound or subtitles to timed words."""
