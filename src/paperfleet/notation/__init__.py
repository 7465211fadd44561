"""Games as text and JSON, read and written."""
