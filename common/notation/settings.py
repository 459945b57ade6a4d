"""The lines of a history that stand for flags: `board 4x6 no-repeats`, `palette a-h`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from common.errors import InputError, quote, unknown
from common.notation.boards import BoardFlags
from common.notation.grammar import marks_in
from common.notation.palettes import parse_palette
from common.notation.rules import Stated, stated_rule
from common.notation.styles import checked_style, parse_marks
from common.notation.text import Line, at_line, fold, uncommented
from common.rules.board import Board, parse_size

_SETTING = re.compile(
    r"""[\s"]*+(?:
        (?:board[\s:=,;"]*+(?=\d++\s*+[x×])
          | (?=\d++[x×]\d++[\s,;"]*+$|no-repeats|guess-repeats|black-only))
            (?P<board>.*)
      | pegs[\s:=,;]++(?P<pegs>\d++)[\s,;]*+$
      | colou?rs[\s:=,;]++(?P<colours>\d++)[\s,;]*+$
      | (?:palette[\s:=,;]++ | colou?rs\s*+[:=](?=.*[\d,]))(?P<palette>.*)
      | marks[\s:=]++(?P<marks>\S.*)
      | feedback[\s:=,;]++(?P<feedback>[a-z-]++)[\s,;]*+$
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_RULES = ("no-repeats", "guess-repeats", "black-only")


@dataclass
class Settings:
    """What a file says of its board and its feedback, and on which lines."""

    values: dict[str, Line] = field(default_factory=dict)
    rules: list[Stated] = field(default_factory=list)

    def take(self, lines: Iterable[Line]) -> list[Line]:
        """Note the settings among `lines`, and return the others."""
        others: list[Line] = []
        for line in lines:
            if rule := stated_rule(line):
                self.rules.append(rule)
                continue
            match = _SETTING.match(uncommented(line.text))
            # A palette of letters can spell a keyword, and a colon then marks the row.
            is_row = match and re.search(r"\w : [\d?]+( [\d?]+)?$", line.text)
            # Below a guess, "Feedback: BW" is two key pegs.
            is_keys = (
                match and others and ":" in line.text and marks_in(fold(match["feedback"] or ""))
            )
            if not match or is_row or is_keys:
                others.append(line)
                continue
            with at_line(line.number):
                self.note(str(match.lastgroup), match[str(match.lastgroup)], line.number)
        return others

    def set(self, name: str, value: str, number: int) -> None:
        if self.values.setdefault(name, Line(number, value)).text != value:
            raise InputError(f"line {self.values[name].number} says otherwise about the {name}")

    def style(self, flag: str | None) -> str | None:
        """The feedback style. A flag wins over the file."""
        if flag is not None or "feedback" not in self.values:
            return checked_style(flag)
        with at_line(self.values["feedback"].number):
            return checked_style(self.values["feedback"].text)

    def marks(self, flag: str | None) -> tuple[str, ...]:
        """The marks for black and white, if any are named. A flag wins over the file."""
        if flag is not None or "marks" not in self.values:
            return parse_marks(flag)
        with at_line(self.values["marks"].number):
            return parse_marks(self.values["marks"].text)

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
            self.set(name, value, number)
            return
        # As `check` prints it: "Board 4x6, colours 1-6."
        value, _, colours = value.strip().removesuffix(".").partition(", colours ")
        if colours and not re.fullmatch(r"1-\d+", colours):
            self.note("palette", colours, number)
        for word in re.findall(r"\d+\s*x\s*\d+|[^\s,;\"()]+", fold(value).replace("×", "x")):
            if word[0].isdecimal():
                for part, count in zip(("pegs", "colours"), parse_size(word), strict=True):
                    self.set(part, str(count), number)
            elif word in _RULES:
                self.set(word, word, number)
            else:
                raise unknown("rule", word, _RULES)


def _number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,30}", text):
        raise InputError(f"{quote(text)} is not a whole number")
    return int(text)
