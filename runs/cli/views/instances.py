"""A generated instance, with what is needed to make it again."""

from collections.abc import Mapping

from common import History
from common.notation import format_history
from runs.records import board_fields


def instance_text(history: History, about: Mapping[str, object]) -> str:
    known = ", ".join(
        f"{key.replace('_', ' ')} {value}" for key, value in about.items() if value is not None
    )
    return f"# {known}\n{format_history(history)}"


def instance_json(history: History, about: Mapping[str, object]) -> dict[str, object]:
    return {**about, **board_fields(history.board), "rows": [row._asdict() for row in history.rows]}
