"""Running an author's bot as a process: starting it, limiting it, and ending all that it began."""
