"""A party of 64 behind one address, beside the same 32 tables without a party."""
