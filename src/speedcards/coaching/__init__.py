"""What a player's past matches say about them. It does no I/O: `advice.advise` is given them."""
