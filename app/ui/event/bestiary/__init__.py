"""The screens on which staff keep the bestiary, and the one that reads a monster's card."""
