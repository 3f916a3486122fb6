"""What a player does with things, coin and abilities."""
