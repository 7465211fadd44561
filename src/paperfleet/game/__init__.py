"""The rules, pure: no files, clocks or hidden randomness."""
