"""The lines of a history that stand for flags: `board 4x6 no-repeats`, `palette a-h`."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from common.errors import InputError, quote, unknown
from common.notation.boards import BoardFlags
from common.notation.palettes import format_palette, parse_palette
from common.notation.rules import has_rule_form
from common.notation.text import Line, at_line, fold, uncommented
from common.rules.board import Board, parse_size

_SETTING = re.compile(
    r"""[\s"]*+(?!.*\w[ ]:[ ][\d?]+(?:[ ][\d?]+)?$)  # A row, though letters may spell a keyword.
    (?: (?:board[\s:=,;"]*+(?=\d++\s*+[x×])
          | \S++[ ]on[ ](?=\d++x.*,[ ]seed[ ]\d++$)  # As `solve` prints it.
          | (?=\d++[x×]\d++[\s,;"]*+$|no-repeats|guess-repeats|black-only))
            (?P<board>.*)
      | pegs[\s:=,;]++(?P<pegs>\d++)[\s,;]*+$
      | colou?rs[\s:=,;]++(?P<colours>\d++)[\s,;]*+$
      | palette(?:[\s:,;]|=(?!,))++(?P<palette>.*)
      | colou?rs\s*+[:=]\s*+(?P<listed>\w[-–]\w++|[^\s,]++(?:,[ ]?[^\s,]++)++)\s*+$
      | marks[\s:=]++(?P<marks>\S.*)
      | feedback(?:[\s=,;]++|:\s*+(?![bw]{2}\b))
            (?P<feedback>bw|wb|ab|ox|plus-minus|total|swapped)[\s,;]*+$
      | rule\s++(?P<rule>.*)
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_RULES = ("no-repeats", "guess-repeats", "black-only")
_OPPOSITES = {"repeats": "no-repeats", "whites": "black-only"}

T = TypeVar("T")


@dataclass
class Settings:
    """What a file says of its board and its feedback, and on which lines."""

    values: dict[str, Line] = field(default_factory=dict)
    rules: list[Line] = field(default_factory=list)

    def take(self, lines: Iterable[Line]) -> list[Line]:
        """Note the settings among `lines`, and return the others."""
        others: list[Line] = []
        for line in lines:
            match = _SETTING.match(uncommented(line.text))
            if not match or (match["rule"] is not None and not has_rule_form(match["rule"])):
                others.append(line)
            elif match["rule"]:
                self.rules.append(Line(line.number, match["rule"].strip('\t ",;')))
            else:
                name = str(match.lastgroup)
                with at_line(line.number):
                    self.note("palette" if name == "listed" else name, match[name], line.number)
        return others

    def _set(self, name: str, value: str, number: int) -> None:
        if self.values.setdefault(name, Line(number, value)).text != value:
            raise InputError(f"line {self.values[name].number} says otherwise about the {name}")

    def parsed(self, name: str, flag: str | None, parse: Callable[[str | None], T]) -> T:
        """What `parse` makes of `flag`, or failing that of the file's setting."""
        if flag is not None or name not in self.values:
            return parse(flag)
        with at_line(self.values[name].number):
            return parse(self.values[name].text)

    def board(self, given: Board | BoardFlags) -> tuple[Board, int | None]:
        """The board, and its pegs if they are known. If not, it has one until the rows tell."""
        if isinstance(given, Board):
            board, pegs_known, colours_known = given, True, True
        else:
            rules = {rule.replace("-", "_"): True for rule in _RULES if rule in self.values}
            board = replace(given, **rules).resolve(1)  # type: ignore[arg-type]
            pegs_known = given.size is not None
            colours_known = pegs_known or given.palette is not None
        for name in ("colours", "palette", "pegs"):
            if line := self.values.get(name):
                with at_line(line.number):
                    if name == "colours" and not colours_known:
                        board, colours_known = replace(board, colours=_number(line.text)), True
                    elif name == "palette" and board.palette is None:
                        palette = parse_palette(line.text)
                        colours = board.colours if colours_known else len(palette)
                        board = replace(board, colours=colours, palette=palette)
                    elif name == "pegs" and not pegs_known:
                        board, pegs_known = replace(board, pegs=_number(line.text)), True
        return board, board.pegs if pegs_known else None

    def note(self, name: str, value: str, number: int) -> None:
        """Note a setting as it is written on line `number`."""
        if name == "palette":
            value = re.sub(r'["\[\]]', "", value).strip()
        if name != "board":
            self._set(name, value, number)
            return
        # As `check` prints it: "Board 4x6, colours 1-6."
        value = re.sub(r", seed \d+$", "", value)
        value, _, colours = value.strip().removesuffix(".").partition(", colours ")
        if colours and not re.fullmatch(r"1-\d+", colours):
            self.note("palette", colours, number)
        for word in re.findall(r"\d+\s*x\s*\d+|[^\s,;\"()]+", fold(value).replace("×", "x")):
            if word[0].isdecimal():
                for part, count in zip(("pegs", "colours"), parse_size(word), strict=True):
                    self._set(part, str(count), number)
            elif word in _RULES:
                self._set(word, word, number)
            else:
                raise unknown("rule", word, _RULES)

    def note_field(self, name: str, value: Any, number: int) -> None:
        """Note a setting as a JSON record gives it."""
        if (rule := _OPPOSITES.get(name, name)) in _RULES:
            if not isinstance(value, bool):
                raise InputError(f"{name} must be true or false, not {quote(value)}")
            if value == (rule == name):
                self._set(rule, rule, number)
        elif name in ("palette", "colours") and isinstance(value, list):
            self._set("palette", format_palette([*map(str, value)]), number)
        else:
            names_colours = name == "colours" and not str(value).isdecimal()
            self.note("palette" if names_colours else name, str(value), number)


def _number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,30}", text):
        raise InputError(f"{quote(text)} is not a whole number")
    return int(text)
