"""The sample event: pretend devices, each with its own data, which the real one never reads."""
