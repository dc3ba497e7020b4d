"""Times calls of every length, from one block to past the caches."""
