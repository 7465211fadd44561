"""The checks on every request, in one order for both editions, and then its handler."""

from inspect import Parameter
from typing import Any
from urllib.parse import parse_qsl

from paperfleet.routing.calls import Call
from paperfleet.routing.declaring import Route
from paperfleet.routing.json_bodies import read_json
from paperfleet.routing.refusals import missing_key
from paperfleet.routing.values import read_body, read_parameter


async def answer(route: Route, call: Call[Any], content: bytes) -> object:
    """`content` is no longer than the route allows."""
    document = read_json(content) if content and route.takes_json else None
    caller = await route.caller(call) if route.caller else call
    if route.limit:
        await call.spend(route.limit)
    texts = {**dict(parse_qsl(call.query, True)), **call.blanks} if call.query else call.blanks
    arguments: dict[str, object] = {}
    for each in route.arguments:
        name, kind = each.name, each.annotation
        if name == "body":
            arguments[name] = content if kind is bytes else read_body(kind, document)
        elif name in texts:
            arguments[name] = read_parameter(name, kind, texts[name])
        elif each.default is Parameter.empty:
            raise missing_key(name)
    return await route.handler(caller, **arguments)
