"""Commands: review."""

from typing import Annotated

from typer import Argument, Option

from common.limits import DEFAULT_REVIEW_SECONDS
from runs.cli import flags

_MOST_GAMES_SHOWN = 5


def review(
    files: Annotated[
        list[str],
        Argument(
            metavar="FILE",
            help="Histories, JSON with many games, results folders, or - for standard input.",
        ),
    ],
    each: Annotated[
        bool, Option("--each", help="Show every game's rows. [default: for up to five games]")
    ] = False,
    *,
    typed: flags.TypedBoard,
    notation: flags.Notation,
    rules: flags.Rules = None,
    time_limit: Annotated[
        float, Option(help="CPU seconds for the optimum of one position, before it is estimated.")
    ] = DEFAULT_REVIEW_SECONDS,
    as_json: flags.Json = False,
) -> None:
    """Judge each guess of one game or many against best play."""
    from runs.cli.output import print_json, progress
    from runs.cli.views.reviews import reviews_json, show_reviews, warn_of_skipped_in
    from runs.reviewing.files import read_games
    from runs.reviewing.players import review_games

    games = [g for file in files for g in read_games(file, typed, rules=rules or (), **notation)]
    with progress("Reviewing") as report:
        reviews = review_games(games, time_limit=time_limit, progress=report)
    if as_json:
        print_json(reviews_json(reviews, games))
    else:
        warn_of_skipped_in(games)
        show_reviews(reviews, each=each or len(games) <= _MOST_GAMES_SHOWN)
