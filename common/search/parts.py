"""The parts that come with the lab, by name.

Like a user's own they are found by import path when they are asked for, so `common` imports
neither `evo` nor `csp`, and a part of one can serve a solver of the other.
"""

from typing import Literal

ShippedSearch = Literal["ga", "anneal", "one-plus-one", "umda", "random", "walk", "cpsat"]

SEARCHES: dict[ShippedSearch, str] = {
    "ga": "evo.search.GeneticSearch",
    "anneal": "evo.anneal",
    "one-plus-one": "evo.one_plus_one",
    "umda": "evo.umda",
    "random": "evo.random_search",
    "walk": "common.search.walk.WalkSearch",
    "cpsat": "csp.player.CpSatSearch",
}

GUESS_EVOLUTION = "evo.guess.evolve_guesses"
