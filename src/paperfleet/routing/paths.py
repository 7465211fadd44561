"""Finding the route for a method and a path."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

T = TypeVar("T")

_BLANK = "{}"


class Paths(Generic[T]):
    """In a pattern, `{name}` is one part of the path, and a last `{name:path}` is all the rest."""

    def __init__(self, routes: Iterable[tuple[str, str, T]]) -> None:
        self._by_last_part: dict[str, list[tuple[str, list[str], T]]] = defaultdict(list)
        for method, pattern, target in routes:
            parts = pattern.split("/")
            last = _BLANK if parts[-1].startswith("{") else parts[-1]
            self._by_last_part[last].append((method, parts, target))

    def find(self, method: str, path: str) -> tuple[T, dict[str, str]] | None:
        """The route, and what fills its blanks."""
        for its_method, parts, target in self._candidates(path):
            if its_method == method and (blanks := _match(parts, path)) is not None:
                return target, blanks
        return None

    def methods_at(self, path: str) -> list[str]:
        candidates = self._candidates(path)
        return sorted({method for method, of, _ in candidates if _match(of, path) is not None})

    def _candidates(self, path: str) -> Iterator[tuple[str, list[str], T]]:
        yield from self._by_last_part.get(path.rpartition("/")[2], ())
        yield from self._by_last_part.get(_BLANK, ())


def _match(parts: list[str], path: str) -> dict[str, str] | None:
    given = path.split("/", len(parts) - 1 if parts[-1].endswith(":path}") else -1)
    if len(given) != len(parts):
        return None
    blanks = {}
    for part, text in zip(parts, given, strict=True):
        if text and part.startswith("{"):
            blanks[part[1:-1].removesuffix(":path")] = text
        elif part != text:
            return None
    return blanks
