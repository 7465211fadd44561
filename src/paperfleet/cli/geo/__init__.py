"""The commands of Geocaching Battleship."""

import typer

app = typer.Typer(help="Hide or hunt a Geocaching Battleship series.", no_args_is_help=True)
