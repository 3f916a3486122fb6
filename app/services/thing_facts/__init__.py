"""What a history records of gifts, deals and uses. A character is folded with these."""
