"""How requests and commands reach a feature, the same with a server and without."""
