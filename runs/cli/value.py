"""Commands: value."""

from typing import Annotated, Literal

from typer import Option

from runs.cli import flags


def value(
    *,
    typed: flags.TypedBoard,
    guesses: Annotated[
        Literal["any", "consistent"], Option(help="Which codes the codebreaker may guess.")
    ] = "any",
    max_guesses: Annotated[
        int | None, Option(help="The codebreaker must find every secret in this many guesses.")
    ] = None,
    force: Annotated[
        bool, Option("--force", help="Start work that is estimated to take too long.")
    ] = False,
    time_limit: Annotated[
        float | None, Option(help="Seconds for the whole answer. [default: no limit]")
    ] = None,
    as_json: flags.Json = False,
) -> None:
    """Solve the zero-sum game.

    This gives the mean that both sides can force, and the codemaker's mix.
    """
    from common import Contradiction, OutOfTime, game_value
    from runs.cli.output import print_json
    from runs.cli.views.value import bounds_shown, show_value, value_json
    from runs.records import board_fields

    board = typed.resolve()
    asked = board_fields(board) | {"guesses": guesses, "max_guesses": max_guesses}
    try:
        with bounds_shown() as report:
            solved = game_value(
                board,
                guesses=guesses,
                max_guesses=max_guesses,
                force=force,
                time_limit=time_limit,
                progress=report,
            )
    except (Contradiction, OutOfTime) as error:
        if as_json:
            print_json(asked | {"value": None, "codemaker": None, "reason": str(error)})
        raise
    if as_json:
        print_json(asked | value_json(solved))
    else:
        show_value(solved, guesses, max_guesses)
