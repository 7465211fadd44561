"""OpenAPI, which FastAPI writes from the declared routes. It serves none of them."""

import re
from collections.abc import Callable, Iterable
from importlib.metadata import version
from inspect import Parameter, Signature, getdoc
from types import ModuleType
from typing import Annotated, Any

from fastapi import FastAPI, Path, Response
from fastapi.responses import PlainTextResponse

from paperfleet.routing.declaring import Route
from paperfleet.routing.values import for_pydantic

_BLANKS = {"code": Annotated[str, Path(description="The room code.")]}


def describe(routes: Iterable[Route], models: ModuleType) -> dict[str, Any]:
    """`models` has `ERRORS`, and each model that a route `gives`."""
    api = FastAPI(
        title="paperfleet",
        summary="Play Paper Battleship, Classic and Salvo over HTTP.",
        version=version("paperfleet"),
        responses=models.ERRORS,
        generate_unique_id_function=lambda route: route.name,
    )
    for route in routes:
        api.add_api_route(
            route.path,
            _with_signature_of(route),
            methods=[route.method],
            name=route.handler.__name__,
            description=getdoc(route.handler),
            **_answer_of(route, models),
        )
    document = api.openapi()
    about = "A seat's token. Without one, the caller is a spectator."
    token = {"type": "http", "scheme": "bearer", "description": about}
    document["components"]["securitySchemes"] = {"token": token}
    return document | {"security": [{"token": []}, {}]}


def _with_signature_of(route: Route) -> Callable[[], None]:
    def endpoint() -> None:
        pass

    taken = {each.name: each for each in route.arguments if each.annotation is not bytes}
    for name in re.findall(r"\{(\w+)", route.path):
        if name in _BLANKS or name not in taken:
            taken[name] = Parameter(name, Parameter.KEYWORD_ONLY, annotation=str)
    parameters = [
        each.replace(
            kind=each.KEYWORD_ONLY, annotation=_BLANKS.get(name) or for_pydantic(each.annotation)
        )
        for name, each in taken.items()
    ]
    vars(endpoint)["__signature__"] = Signature(parameters)
    return endpoint


def _answer_of(route: Route, models: ModuleType) -> dict[str, Any]:
    if route.gives == "text/plain":
        return {"response_class": PlainTextResponse}
    if "/" in route.gives:
        return {"response_class": Response, "responses": {200: {"content": {route.gives: {}}}}}
    if (returns := route.handler.__annotations__["return"]) is None:
        return {"status_code": 204}
    model = getattr(models, route.gives) if route.gives else returns
    return {"status_code": route.status, "response_model": model}
