"""What staff write for players' pockets: the event's page, announcements and handouts."""
