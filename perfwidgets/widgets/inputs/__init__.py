"""Controls with one value each."""
