"""The constants of the hash functions, computed from their definitions."""
