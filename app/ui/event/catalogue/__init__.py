"""The screens on which staff keep the catalogue, and give from it."""
