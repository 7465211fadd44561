"""A subscription, as a browser writes it."""

from typing import Annotated

from pydantic import Field

from paperfleet.routing.bodies import Body


class PushKeys(Body):
    """In URL-safe base 64: a point of 65 bytes, and a secret of 16."""

    p256dh: Annotated[str, Field(pattern="^[A-Za-z0-9_-]{87}=?$")]
    auth: Annotated[str, Field(pattern="^[A-Za-z0-9_-]{22}(==)?$")]


class PushSubscription(Body):
    endpoint: Annotated[str, Field(max_length=2000)]
    keys: PushKeys
    expirationTime: float | None = None  # noqa: N815
