"""What a server does, apart from HTTP: the one path of a move, events, and bots' turns."""
