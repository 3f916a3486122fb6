"""Each game's tables and help text, sample characters and icons."""
