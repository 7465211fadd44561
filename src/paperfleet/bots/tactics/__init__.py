"""The arithmetic behind captain and admiral. It needs NumPy, so they import it only to fire."""
