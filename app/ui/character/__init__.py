"""What the characters of every game share. A game draws its own sheet through a `SheetView`."""
