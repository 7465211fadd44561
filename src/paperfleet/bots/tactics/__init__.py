"""How the bots above cadet choose shots. This needs NumPy, so they import it only to fire."""
