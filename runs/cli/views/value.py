"""The value of the game, with the mixes that prove it."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction

from common import GameValue
from common.strategies.optimal.matrix_game import expected
from runs.cli.output import err, out, pegs, say, table


@contextmanager
def bounds_shown() -> Iterator[Callable[[Fraction, Fraction], None]]:
    """A line on a terminal's standard error. Call the result with the bounds as they close."""
    if not err.is_terminal:
        yield lambda lower, upper: None
        return
    with err.status("Searching", spinner="line") as status:
        yield lambda lower, upper: status.update(f"From {float(lower):.5f} to {float(upper):.5f}")


def show_value(solved: GameValue, guesses: str, max_guesses: int | None) -> None:
    board, value = solved.board, solved.value
    # Over the sum of whole weights, the value reads as a total of guesses: 5600/1290 on 4x6.
    each = [share.probability / share.codes for share in solved.codemaker]
    weight = math.lcm(*(probability.denominator for probability in each))
    forms = [str(value)]
    if weight != value.denominator:
        forms.insert(0, f"{value * weight}/{weight}")
    if value.denominator > 1:
        forms.append(f"{float(value):.6f}")
    unit = "guess" if value == 1 else "guesses"
    rules = " with consistent guesses" if guesses == "consistent" else ""
    rules += f", at most {max_guesses} for any secret," if max_guesses else ""
    say(f"The value of {board}{rules} is {' = '.join(forms)} {unit}.")
    say()
    rows = table("Pattern", ">Codes", ">Weight", ">Probability", ">Mean")
    shares = [strategy.probability for strategy in solved.codebreaker]
    for index, (pattern, codes, probability) in enumerate(solved.codemaker):
        mean = expected(shares, [strategy.means[index] for strategy in solved.codebreaker])
        numbers = codes, each[index] * weight, f"{float(probability):.6f}", f"{float(mean):.6f}"
        rows.add_row(pegs(pattern, board), *map(str, numbers))
    out.print(rows)
    say()
    say("The codemaker draws each code of a pattern with that weight.")
    mixed = "one strategy" if len(shares) == 1 else f"a mix of {len(shares)} strategies"
    say(f"The codebreaker holds each pattern to that mean with {mixed}.")
    say(f"Took {solved.seconds:.2f} s.")


def value_json(solved: GameValue) -> dict[str, object]:
    """Each number that is exact comes as a float and, under `fraction`, as text."""

    def chance(probability: Fraction) -> dict[str, object]:
        return {"probability": float(probability), "fraction": str(probability)}

    return {
        "value": float(solved.value),
        "fraction": str(solved.value),
        "codemaker": [
            {"pattern": pattern, "codes": codes} | chance(probability)
            for pattern, codes, probability in solved.codemaker
        ],
        "codebreaker": [
            {"opening": opening, "means": list(map(float, means))} | chance(probability)
            for opening, means, probability in solved.codebreaker
        ],
        "seconds": solved.seconds,
    }
