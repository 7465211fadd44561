"""Thin commands. Each imports what is heavy inside its function, so that the rest start fast."""
