"""A tree replayed against every secret, with nothing but the definition of a score.

It shares no code with what makes trees. To audit a total, read this file and `rules/scorer.py`.
"""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import permutations, product
from typing import NamedTuple

from common.rules.scorer import Code, score
from common.strategies.trees.reading import TreeFile


class Verification(NamedTuple):
    """The totals that the replay gave, which are None if some secret is not broken.

    A tree that is refuted has a `reason`, and a `secret` that shows it.
    """

    total: int | None = None
    secrets: int | None = None
    mean: float | None = None
    worst: int | None = None
    reason: str | None = None
    secret: Code | None = None

    @property
    def verified(self) -> bool:
        """Whether the tree breaks every secret and claims nothing false."""
        return self.reason is None


def verify_tree(tree: TreeFile) -> Verification:
    """Whether `tree` breaks every secret of its board, and all that it claims is true."""
    board, games = tree.board, dict[Code, list[int]]()
    colours, pegs = range(1, board.colours + 1), board.pegs
    for secret in product(colours, repeat=pegs) if board.repeats else permutations(colours, pegs):
        path = games[secret] = [tree.root]
        while (guess := tree.nodes[path[-1]].guess) != secret:
            feedback = score(secret, guess, whites=board.whites)
            if (path[-1], feedback) not in tree.branches:
                reason = f"node {path[-1]} has no branch for {feedback.brief}"
                return Verification(reason=reason, secret=secret)
            path.append(tree.branches[path[-1], feedback])

    total, worst = sum(map(len, games.values())), max(map(len, games.values()))
    found = Verification(total, len(games), total / len(games), worst)
    for reason, witness in _false_claims(tree, games, found):
        return found._replace(reason=reason, secret=witness)
    return found


def _false_claims(
    tree: TreeFile, games: dict[Code, list[int]], found: Verification
) -> Iterator[tuple[str, Code | None]]:
    claims, longest, so_far = tree.claims, max(games, key=lambda secret: len(games[secret])), 0
    if claims.get("total", found.total) != found.total:
        # The secret with which the guesses pass the stated total, or else the last of all.
        for secret, path in games.items():  # noqa: B007
            if (so_far := so_far + len(path)) > claims["total"]:
                break
        reason = f"the total is {found.total}, not {claims['total']}"
        yield f"{reason}: the games up to this one take {so_far} guesses", secret
    for name in ("worst", "secrets", "mean"):
        stated, true = claims.get(name), getattr(found, name)
        if stated is not None and not true - 1e-9 < stated < true + 1e-9:
            yield f"'{name}' is {true}, not {stated}", longest
    histogram = Counter(str(len(path)) for path in games.values())
    if claims.get("histogram", histogram) != histogram:
        yield f"the histogram is {dict(sorted(histogram.items()))}", longest
    if claims.get("opening", opening := list(tree.nodes[tree.root].guess)) != opening:
        yield f"the opening is {opening}", longest
    if len(games[longest]) > (claims.get("max_guesses") or math.inf):
        yield (
            f"it takes {found.worst} guesses, and 'max_guesses' is {claims['max_guesses']}",
            longest,
        )

    visits = Counter(number for path in games.values() for number in path)
    visitor = {number: secret for secret, path in games.items() for number in path}
    wins = {path[-1] for path in games.values()}
    for number, node in tree.nodes.items():
        if node.secrets not in (None, visits[number]):
            reason = f"{visits[number]} secrets reach node {number}, not {node.secrets}"
            yield reason, visitor.get(number)
        if node.wins not in (None, number in wins):
            yield f"node {number} misstates whether its guess wins", visitor.get(number)
        if claims.get("guesses") == "consistent" and number not in wins and number != tree.root:
            yield f"the guess of node {number} is not consistent", visitor.get(number)
