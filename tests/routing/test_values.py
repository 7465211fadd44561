"""What is let in without pydantic is what pydantic would have let in, and reads the same."""

import pytest
from pydantic import ValidationError

from paperfleet.errors import PaperfleetError
from paperfleet.routing.catalogue import routes_of
from paperfleet.routing.values import PlainBody, for_pydantic, read_body

PLAIN = {
    each.annotation
    for route in routes_of("site")
    for each in route.arguments
    if isinstance(each.annotation, type) and issubclass(each.annotation, PlainBody)
}
LEAVES = [None, True, False, -1, 0, 1, 10, 11, 365, 366, 0.5, 1.0, "", "random", "A1"]
VALUES = [*LEAVES, *([leaf] * n for leaf in LEAVES for n in (0, 12, 13))]
VALUES += [{"sub": leaf} for leaf in LEAVES]
NEEDED = {"name": "Red", "ships": "random", "round": 1, "shots": [], "order": [], "text": ""}
NEEDED |= {"players": [], "winners": [], "toml": "", "url": "A1"}


def assert_read_alike(kind, document):
    try:
        expected = for_pydantic(kind).model_validate(document).model_dump(exclude_unset=True)
    except ValidationError:
        with pytest.raises(PaperfleetError):
            read_body(kind, document)
    else:
        read = vars(read_body(kind, document))
        assert repr(sorted(read.items())) == repr(sorted(expected.items()))  # 1 is not 1.0


@pytest.mark.parametrize("kind", sorted(PLAIN, key=str), ids=lambda kind: kind.__name__)
def test_each_key_takes_what_pydantic_takes(kind):
    keys = for_pydantic(kind).model_fields
    least = {key: NEEDED[key] for key, field in keys.items() if field.is_required()}
    for key in [*keys, "other"]:
        assert_read_alike(kind, {name: value for name, value in least.items() if name != key})
        for value in VALUES:
            assert_read_alike(kind, least | {key: value})
