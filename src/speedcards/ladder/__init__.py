"""The Ladder: stars against each level, and the looks that they unlock. It does no I/O."""
