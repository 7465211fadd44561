"""Studying the game: hints, reviews, the arena and the learning environment."""
