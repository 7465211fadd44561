"""Other opponents for admiral, so that its strength is not measured against captain alone."""

from paperfleet import Bot, load_bot, solve


def own_cells(view):
    return {cell for line in view.fleet.values() for cell in line}


def by_odds(view, rng, blur=0.0):
    odds = [solve(view, player).cells for player in view.opponents]
    cells = view.uncalled()
    rng.shuffle(cells)
    worth = {c: sum(each[str(c)] for each in odds) * (1 + blur * rng.random()) for c in cells}
    return sorted(cells, key=worth.get, reverse=True)


def sparing(view, ranked):
    own = own_cells(view)
    return [cell for cell in ranked if cell not in own][: view.allowance] or ranked[:1]


class Stubborn(Bot):
    """The likeliest cells, but never its own ship while any other cell is left."""

    def fire(self, view):
        return sparing(view, by_odds(view, self.rng(view)))


class Sloppy(Bot):
    """The same, with each cell's odds misjudged by up to 60%."""

    def fire(self, view):
        return sparing(view, by_odds(view, self.rng(view), blur=0.6))


class Reckless(Bot):
    """The likeliest cells, its own ships or not, so that its shots say nothing of its fleet."""

    def fire(self, view):
        return by_odds(view, self.rng(view))[: view.allowance]


class Scatter(Bot):
    """Any cells but its own."""

    def fire(self, view):
        cells = view.uncalled()
        self.rng(view).shuffle(cells)
        return sparing(view, cells)


class Hidden(Bot):
    """Captain's shots from admiral's fleet."""

    def place(self, rules):
        return load_bot("admiral", self.seed).place(rules)

    def fire(self, view):
        return load_bot("captain", self.seed).fire(view)
