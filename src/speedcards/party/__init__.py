"""A party: a room of people who play tournaments at many tables. It has no I/O and no clock."""
