"""Geocaching Battleship: positions, cache files, series and hunts."""
