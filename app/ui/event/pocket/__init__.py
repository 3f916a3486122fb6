"""What staff write for players: the event's page, announcements and handouts."""
