"""One hunt as it is kept, on a server or in a browser: its setup and all its edits."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from paperfleet.errors import PaperfleetError
from paperfleet.geo.hunt.edits import Edit, entries_after
from paperfleet.geo.hunt.entries import MAX_EDITS, Entry
from paperfleet.geo.hunt.setup import Setup
from paperfleet.i18n import _, formats


@dataclass(frozen=True, slots=True)
class HuntState:
    setup: Setup
    edits: Mapping[str, Edit] = field(default_factory=dict)  # by id, oldest first
    version: int = 1  # goes up with every change

    @property
    def entries(self) -> dict[str, Entry]:
        return entries_after(self.edits.values())

    def changed(self, edits: Iterable[Edit] = (), setup: Setup | None = None) -> "HuntState":
        """With the edits that it lacks, and perhaps another setup. With no news, it is itself."""
        new = {edit.id: edit for edit in edits if edit.id not in self.edits}
        if not new and (setup is None or setup.as_json() == self.setup.as_json()):
            return self
        return HuntState(setup or self.setup, {**self.edits, **new}, self.version + 1)

    def edited(self, edits: Iterable[Edit]) -> "HuntState":
        """The same for a team's own edits. If it has no room for all, it takes none."""
        after = self.changed(edits)
        if after is not self and len(after.edits) > MAX_EDITS:
            raise PaperfleetError(
                "too_large",
                _(
                    "A hunt takes {limit} edits, and this one is full.",
                    limit=formats.number(MAX_EDITS),
                ),
            )
        return after


def unknown_hunt() -> PaperfleetError:
    return PaperfleetError(
        "unknown_hunt", _("No hunt has this link. It may be cut short, or the hunt was deleted.")
    )
