"""The /series pages, for the owner of a geocaching series and for those who hunt it."""
