"""What Bakuhatsu Gakuen keeps on a device, besides its fights."""
