"""What staff do with things: the catalogue, giving, tags, and completing deals."""
