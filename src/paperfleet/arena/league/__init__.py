"""A rated league of many bots, whose authors need not be trusted."""
