"""`--seed` and `--jobs` for commands that need neither, so that a script may always pass them."""

from typing import Annotated

import typer
from typer.core import TyperGroup

from common.limits import MAX_JOBS, MAX_SEED

_idle = typer.Typer(add_completion=False)


@_idle.command()
def _flags(
    seed: Annotated[int, typer.Option(min=0, max=MAX_SEED, hidden=True, expose_value=False)] = 0,
    jobs: Annotated[int, typer.Option(min=1, max=MAX_JOBS, hidden=True, expose_value=False)] = 1,
) -> None:
    """Lends its options to other commands."""


def with_shared_flags(app: typer.Typer) -> TyperGroup:
    group = typer.main.get_command(app)
    assert isinstance(group, TyperGroup)
    idle = typer.main.get_command(_idle).params
    for command in group.commands.values():
        own = {flag for parameter in command.params for flag in parameter.opts}
        command.params += [parameter for parameter in idle if not own & set(parameter.opts)]
    return group
