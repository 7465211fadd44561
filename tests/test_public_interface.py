"""What programs may rely on, a line for each promise. Lines are added, and never taken away."""

import inspect
from pathlib import Path

import gymnasium
from typer.main import get_command

import paperfleet
from paperfleet.cli.main import app
from paperfleet.game.grid import Grid
from paperfleet.game.rules import Rules, Ship
from paperfleet.game.view import Report, Round, View
from paperfleet.study import environment
from tests.support.routes import describe

PROMISED = Path(__file__).parent / "fixtures/public-interface.txt"
DOCUMENTED_MEMBERS = {
    paperfleet.Bot: "fire place rng",
    paperfleet.Cell: "row col parse",
    paperfleet.Odds: "layouts cells exact",
    View: "me fleet players opponents turn allowance uncalled rounds damage afloat rules",
    Round: "number player shots reports",
    Report: "count hits sunk",
    Rules: "grid ships diagonals touching shared_grid",
    Grid: "rows cols",
    Ship: "name length shots",
}


def arguments(name, function):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        where = "by name" if parameter.kind == parameter.KEYWORD_ONLY else f"at {place}"
        yield f"python {name} takes {parameter.name} {where}"
        if parameter.default is not parameter.empty:
            yield f"python {name} defaults {parameter.name} to {parameter.default!r}"


def python_promises():
    yield from (f"python paperfleet.{name}" for name in paperfleet.__all__)
    for name in ("solve", "read_notes", "load_bot", "Bot", "Cell", "PaperfleetError"):
        yield from arguments(name, getattr(paperfleet, name))
    for name in environment.__all__:
        yield from arguments(f"{environment.__name__}.{name}", getattr(environment, name))
    games, game = environment.vector_env(num_envs=1), environment.gym_env()
    yield from arguments("vector_env().record", games.record)
    yield from (f"python gym_env().{n}" for n in ("record", "action_masks") if hasattr(game, n))
    yield from (f"registered {name}" for name in gymnasium.registry if "paperfleet" in name)
    for owner, names in DOCUMENTED_MEMBERS.items():
        for name in names.split():
            if hasattr(owner, name) or name in owner.__annotations__:
                yield f"python {owner.__name__}.{name}"
            if inspect.isroutine(member := getattr(owner, name, None)) and callable(member):
                yield from arguments(f"{owner.__name__}.{name}", member)


def command_promises(command, words):
    yield f"command {words}"
    positional = [each for each in command.params if each.param_type_name == "argument"]
    for place, argument in enumerate(positional):
        yield f"command {words} takes {argument.name} at {place}"
    for option in command.params:
        if option not in positional:
            yield from (f"command {words} {flag}" for flag in option.opts + option.secondary_opts)
    for name, inner in getattr(command, "commands", {}).items():
        yield from command_promises(inner, f"{words} {name}")


def http_promises(document):
    for path, methods in document["paths"].items():
        for method, route in methods.items():
            status = min(route["responses"])
            yield f"http {method.upper()} {path} gives {status}"
    for name, schema in document["components"]["schemas"].items():
        yield from (f"http {name} has {key}" for key in schema.get("properties", ()))


def page_promises(document):
    """By route, not by the name of a body's class: cached pages know only the keys."""

    def keys_of(schema, prefix=""):
        if reference := schema.get("$ref"):
            schema = document["components"]["schemas"][reference.rpartition("/")[2]]
        for key, inner in schema.get("properties", {}).items():
            yield prefix + key
            yield from keys_of(inner, f"{prefix}{key}.")
        parts = [schema.get("items"), schema.get("additionalProperties")]
        for inner in [*parts, *schema.get("anyOf", ()), *schema.get("oneOf", ())]:
            if isinstance(inner, dict):
                yield from keys_of(inner, prefix)

    for path, methods in document["paths"].items():
        for method, route in methods.items():
            name = f"page {method.upper()} {path}"
            yield f"{name} gives {min(route['responses'])}"
            for parameter in route.get("parameters", ()):
                if parameter["in"] == "query":
                    yield f"{name} takes ?{parameter['name']}"
            for content in route.get("requestBody", {}).get("content", {}).values():
                yield from (f"{name} takes {key}" for key in keys_of(content["schema"]))


def offered_by(server):
    return {
        *python_promises(),
        *command_promises(get_command(app), "paperfleet"),
        *http_promises(server.openapi()),
        *page_promises(describe("/ui/")),
    }


def test_every_promise_is_kept_and_no_new_one_is_made_by_accident(client):
    offered = offered_by(client.app)
    promised = set(PROMISED.read_text().splitlines())
    assert promised - offered == set(), "Programs rely on these. Put them back."
    assert offered - promised == set(), f"If these are to stay, add them to {PROMISED.name}."
