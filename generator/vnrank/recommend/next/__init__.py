"""What to play next: Surprise."""
