"""Where fleet-admiral expects ships to be, before any shot."""

from dataclasses import replace
from random import Random

import numpy as np

from paperfleet.bots.tactics.beliefs import by_ship, seclusion_by_row
from paperfleet.solver.analysis import Analysis

_EDGE_PREFERENCE = 1.5
_NOISE = 0.3


def with_prior(analysis: Analysis, seed: int) -> Analysis:
    """The analysis with its `shares` reweighed by what the bot of this seed expects."""
    table = analysis.table
    draws = np.frombuffer(Random(f"{seed}/prior").randbytes(len(table.ship)), np.uint8)
    noise = np.exp(_NOISE * (draws / 128 - 1))
    weights = analysis.shares * seclusion_by_row(table) ** _EDGE_PREFERENCE * noise
    shares = weights / np.maximum(by_ship(table, weights), 1e-300)[table.ship]
    return replace(analysis, shares=shares)
