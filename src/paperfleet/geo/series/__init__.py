"""A series, as its owner builds and keeps it."""
