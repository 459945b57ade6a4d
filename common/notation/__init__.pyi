from .boards import BoardFlags
from .codes import format_code, parse_code, parse_codes, read_codes
from .display import history_html
from .files import read_text
from .histories import (
    Reading,
    ReadingOptions,
    SkippedLinesWarning,
    format_history,
    parse_history,
    read_history,
)
from .rules import parse_rule
from .styles import parse_feedback

__all__ = [
    "BoardFlags",
    "Reading",
    "ReadingOptions",
    "SkippedLinesWarning",
    "format_code",
    "format_history",
    "history_html",
    "parse_code",
    "parse_codes",
    "parse_feedback",
    "parse_history",
    "parse_rule",
    "read_codes",
    "read_history",
    "read_text",
]
