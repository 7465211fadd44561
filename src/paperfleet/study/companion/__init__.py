"""Keeping one player's sheet in a game that is played on paper."""
