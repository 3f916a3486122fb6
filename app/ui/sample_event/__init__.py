"""The sample event's tour. Like the router, it stands above the features that it leads to."""
