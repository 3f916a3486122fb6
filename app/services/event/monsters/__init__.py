"""An event's monsters: the bestiary, its spreadsheet, and the cards that crew play."""
