"""Cache files: GPX, Pocket Query zips, .loc and CSV."""
