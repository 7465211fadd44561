"""The public HTTP API of games, and the game page."""
