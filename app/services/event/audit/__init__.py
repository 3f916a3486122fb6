"""Following things and coin across all of an event's characters."""
