"""The rules in brief, as they stand in one game: for its page, its letters and its sheets."""

from paperfleet.game.rules import Rules
from paperfleet.game.titles import ship_title
from paperfleet.i18n import _, ngettext


def summarise_rules(rules: Rules, on_paper: bool = False) -> list[str]:
    """Short paragraphs, the first on placing. `on_paper` adds what to write down."""
    paragraphs = (
        [_directions(rules, on_paper), _spacing(rules)],
        [_("Take turns; each turn is a round."), _calling(rules)],
        [
            _("Shots strike everyone, the caller too.") if rules.shared_grid else "",
            _noting_shots(rules) if on_paper else "",
        ],
        [_reporting(rules), _noting_hits(rules) if on_paper else ""],
        [_sinking(rules), _winning(rules)],
    )
    return [" ".join(filter(None, sentences)) for sentences in paragraphs if any(sentences)]


def _directions(rules: Rules, on_paper: bool) -> str:
    if on_paper:
        if rules.diagonals:
            return _("In secret, draw your ships across, down or diagonally.")
        return _("In secret, draw your ships across or down.")
    grid = str(rules.grid).replace("x", "\u00a0×\u00a0")
    if rules.diagonals:
        return _("Hide your ships on a grid of {grid}: across, down or diagonally.", grid=grid)
    return _("Hide your ships on a grid of {grid}: across or down.", grid=grid)


def _spacing(rules: Rules) -> str:
    if rules.touching:
        return _("They may not share a cell.")
    return _("They may not touch, even at a corner.")


def _calling(rules: Rules) -> str:
    start = rules.shots_from(rules.ships)
    if rules.shared_grid:
        if rules.shots == 1:
            return _("Call one cell that nobody has called, like B2.")
        if rules.shots:
            return ngettext(
                "Call up to {spelled} cell that nobody has called.",
                "Call up to {spelled} cells that nobody has called.",
                rules.shots,
            )
        return _(
            "Call a cell that nobody has called for each shot that your ships afloat give: "
            "{shots} at first.",
            shots=start,
        )
    if rules.shots == 1:
        return _("Call one cell that you have not called, like B2.")
    if rules.shots:
        return ngettext(
            "Call up to {spelled} cell that you have not called.",
            "Call up to {spelled} cells that you have not called.",
            rules.shots,
        )
    return _(
        "Call a cell that you have not called for each shot that your ships afloat give: "
        "{shots} at first.",
        shots=start,
    )


def _noting_shots(rules: Rules) -> str:
    if rules.shared_grid:
        return _("Write the round's number in each cell called.")
    return _("Write the round's number in each cell called, on the grid that was fired at.")


def _reporting(rules: Rules) -> str:
    ship, everyone = ship_title(rules.ships[0].name), rules.shared_grid
    if rules.reports == "count":
        if everyone:
            return _("Everyone says how many hits they took, and names any ship that sank.")
        return _("The other player says how many hits they took, and names any ship that sank.")
    if rules.reports == "cell":
        if everyone:
            return _("Everyone names each cell hit, and its ship: “B2 hit my {ship}.”", ship=ship)
        return _(
            "The other player names each cell hit, and its ship: “B2 hit my {ship}.”", ship=ship
        )
    if rules.shots == 1:
        if everyone:
            return _(
                "Everyone says “No damage”, or names the ship hit: “One hit on my {ship}.”",
                ship=ship,
            )
        return _(
            "The other player says “No damage”, or names the ship hit: “One hit on my {ship}.”",
            ship=ship,
        )
    if everyone:
        return _(
            "Everyone says which ships were hit and how often, never where: "
            "“One hit on my {ship}.”",
            ship=ship,
        )
    return _(
        "The other player says which ships were hit and how often, never where: "
        "“One hit on my {ship}.”",
        ship=ship,
    )


def _noting_hits(rules: Rules) -> str:
    if rules.reports == "count":
        return _("Write the round's number in a box for each.")
    return _("Write the round's number in one of that ship's boxes for each hit.")


def _sinking(rules: Rules) -> str:
    if rules.shots:
        return _("A ship sinks when all its cells are hit.")
    return _("A ship sinks when all its cells are hit, and fires no more.")


def _winning(rules: Rules) -> str:
    if rules.shared_grid:
        return _(
            "The last player afloat wins. If all who are left have the same unhit cells, they tie."
        )
    return _("The first to sink the other's whole fleet wins.")
