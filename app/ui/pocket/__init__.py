"""The event in a player's pocket: its page, its announcements and the notebook."""
