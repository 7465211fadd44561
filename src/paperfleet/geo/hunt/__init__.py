"""Hunting a series: cards, the log, how the hunt stands, and where to go next."""
