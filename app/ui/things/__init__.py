"""What a character holds, as its player sees and uses it."""
