"""Flags that come in groups, such as a board's. A command takes each group as one argument."""

from collections.abc import Callable, Iterable
from inspect import Parameter, Signature, signature
from types import NoneType
from typing import Annotated, Any, NamedTuple

from typer import Option

from common.limits import MAX_JOBS, MAX_SEED
from runs.study.settings import Setting, Settings, settings_of


class Group(NamedTuple):
    """In `Annotated[T, Group(...)]`: the `flags` from whose values `build` makes the T."""

    flags: list[Parameter]
    build: Callable[..., Any]

    @classmethod
    def of(cls, build: Callable[..., Any]) -> "Group":
        """The flags are the parameters of `build`."""
        return cls(list(signature(build).parameters.values()), build)


def _unused(
    seed: Annotated[int, Option(min=0, max=MAX_SEED, hidden=True)] = 0,
    jobs: Annotated[int, Option(min=1, max=MAX_JOBS, hidden=True)] = 1,
) -> None:
    """Commands that need neither take them too, so that a script may always pass them."""


def expanded(command: Callable[..., None]) -> Callable[..., None]:
    """`command` as Typer needs it, with a parameter for each flag."""
    groups, flags = {}, dict[str, Parameter]()
    for name, parameter in signature(command).parameters.items():
        group, *_ = getattr(parameter.annotation, "__metadata__", [None])
        if isinstance(group, Group):
            groups[name] = group
        for flag in group.flags if name in groups else [parameter]:
            if flags.setdefault(flag.name, flag) != flag:
                raise TypeError(f"{command.__name__} has two flags named {flag.name}")
    flags |= {flag.name: flag for flag in Group.of(_unused).flags if flag.name not in flags}

    def run(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group.build(**{flag.name: given[flag.name] for flag in group.flags})
        command(**{name: given[name] for name in signature(command).parameters})

    parameters = [flag.replace(kind=Parameter.KEYWORD_ONLY) for flag in flags.values()]
    run.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {flag.name: flag.annotation for flag in parameters}
    run.__name__, run.__doc__ = command.__name__, command.__doc__
    return run


def settings_flags(study: type[Settings], only: Iterable[str] = (), note: str = "") -> Group:
    """A flag for each setting of `study`, or for `only` some. It builds a dict of those given.

    In the help, any `note` takes the place of the default.
    """
    declared = settings_of(study)
    chosen = {name: declared[name] for name in only or declared}

    def build(**given: Any) -> dict[str, Any]:
        typed = {name: value for name, value in given.items() if value not in (None, [])}
        return {
            name: value if str in chosen[name].option.kinds else chosen[name].option.check(value)
            for name, value in typed.items()
        }

    return Group([_flag(setting, note) for setting in chosen.values()], build)


def _flag(setting: Setting, note: str) -> Parameter:
    option, flag = setting.option, f"--{setting.option.key}"
    kind: Any = list[str] if option.default == () else str
    if bool in option.kinds:
        kind, flag = bool, f"{flag}/--no-{option.key}" if NoneType in option.kinds else flag
    help = option.help.partition(" [")[0] + note if note else option.help
    if option.default and not note:
        help += f" [default: {option.default:g}]"
    typed = Option(flag, help=help, metavar=setting.metavar, show_default=False)
    annotation = Annotated[kind | None, typed]
    return Parameter(option.name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
