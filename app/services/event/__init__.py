"""Running an event: its plan, its staff, the desk and refereeing. See docs/event-format.md."""
