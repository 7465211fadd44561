"""The base of all that a page or a program sends as JSON."""

from pydantic import BaseModel, ConfigDict


class Body(BaseModel):
    """A misspelt key or a wrong type is an error, never a silent default."""

    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)
