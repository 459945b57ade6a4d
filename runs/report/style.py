"""How figures look: one house style, and one colour, marker and name for each solver."""

import logging
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import Any, NamedTuple

from matplotlib import font_manager, style

from common import InputError
from common.errors import quote
from runs.report.text import printable, shorten

# Six of Okabe and Ito's colours and two of Paul Tol's, as commonly cited, then a brown. In
# simulated protan, deutan and tritan vision the last three stay as distinct as the first six.
COLOURS = (
    *("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"),
    *("#332288", "#882255", "#664400"),
)
GREY = "#555555"
DASHES: tuple[Any, ...] = ("solid", (0, (4, 1.5)), (0, (1, 1.2)), (0, (5, 1.2, 1, 1.2)))
_MARKERS = "osD^v<>"  # Seven, to nine colours: a pair recurs only after 63 solvers.
_RESERVED = {"knuth": 0, "ga": 1, "cpsat": 2, "ga-tuned": 3, "halving": 4}  # In every report.
_LABEL_WIDTH = 36
_FONT = "DejaVu Sans"

WIDTHS = {"page": 6.5, "column": 3.33}
"""In inches: the text of a one-column paper, and one of the two columns of ACM's."""
_NARROWEST, _WIDEST = 3, 20

FILE_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "codebreaker",  # The same records give the same files.
    "pdf.fonttype": 42,  # Publishers refuse Type 3 fonts.
    "savefig.dpi": 300,
}

_STYLE = {
    "font.size": 8,
    "axes.titlesize": 8,
    "figure.labelsize": 8,
    "legend.fontsize": 7.5,
    "xtick.labelsize": 7,
    "ytick.labelsize": 7,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#e8e8e8",
    "grid.linewidth": 0.5,
    "lines.linewidth": 1.1,
    "lines.markersize": 4,
    "legend.frameon": False,
    "legend.handlelength": 2.6,
    "text.parse_math": False,  # A $ in a label is a dollar sign.
}


Style = dict[str, Any]
"""Keywords for Matplotlib."""


class Look(NamedTuple):
    number: int
    name: str
    colour: str
    marker: str
    dashes: Any

    @property
    def line(self) -> Style:
        return {"color": self.colour, "marker": self.marker, "linestyle": self.dashes}


Looks = dict[str, Look]


def looks_of(labels: Iterable[str]) -> Looks:
    """Past nine solvers the colours repeat, with other markers and dashes."""
    distinct = list(dict.fromkeys(labels))
    looks, slots, shared = {}, _slots(distinct), _shared_options(distinct)
    for number, label in enumerate(distinct, 1):
        slot = slots[label]
        name = label
        if shorten(label, _LABEL_WIDTH) != label or _fonts_for(label)[1]:
            name = f"[{number}] {shorten(_telling(label, shared), _LABEL_WIDTH - 5)}"
        lap, colour = divmod(slot, len(COLOURS))
        marker, dashes = _MARKERS[slot % len(_MARKERS)], DASHES[lap % len(DASHES)]
        looks[label] = Look(number, name, COLOURS[colour], marker, dashes)
    return looks


def _slots(labels: list[str]) -> dict[str, int]:
    """A number for each label. Where colours must repeat, a solver's only variant shares its."""
    slots = {label: _RESERVED[label] for label in labels if label in _RESERVED}
    families = defaultdict(list)
    for label in labels:
        families[label.partition(":")[0]].append(label)
    pairs = [sorted(own) for name, own in families.items() if len(own) == 2 and name in own]
    if len(labels) > len(COLOURS):
        spare = [slot for slot in range(len(COLOURS)) if slot not in slots.values()]
        for name, variant in pairs:
            if name in slots or spare:
                slots[name] = slots[name] if name in slots else spare.pop(0)
                slots[variant] = slots[name] + len(COLOURS)
    taken = set(slots.values())
    free = (slot for slot in count() if slot not in taken)
    return {label: slots[label] if label in slots else next(free) for label in labels}


def _shared_options(labels: list[str]) -> dict[str, set[str]]:
    """For each solver's name, the options that all of its overlong labels have, if several."""
    options = defaultdict(list)
    for label in labels:
        if len(label) > _LABEL_WIDTH:
            name, _, rest = label.partition(":")
            options[name].append(set(rest.split(",")))
    return {name: set.intersection(*sets) for name, sets in options.items() if len(sets) > 1}


def _telling(label: str, shared: dict[str, set[str]]) -> str:
    """`label` without the options that do not tell it from its siblings."""
    name, _, rest = label.partition(":")
    if not (rest and shared.get(name)):
        return label
    return f"{name}:{','.join([o for o in rest.split(',') if o not in shared[name]])}…"


def inches(width: float | str) -> float:
    """A figure's width, given as a number or by its name in `WIDTHS`."""
    with suppress(TypeError, ValueError):
        if _NARROWEST <= (found := float(WIDTHS.get(str(width), width))) <= _WIDEST:
            return found
    raise InputError(
        f"a width is page, column, or from {_NARROWEST} to {_WIDEST} inches, not {quote(width)}"
    )


@contextmanager
def house_style(text: str = "", width: float = WIDTHS["page"]) -> Iterator[None]:
    """Draw in the house style whatever the user's settings, with fonts that cover `text`."""
    fonts, missing = _fonts_for(printable(text))
    if missing:
        logging.getLogger("codebreaker").warning(
            f"No installed font has {shorten(''.join(sorted(missing)), 20)}: PDFs will show boxes."
        )
    settings = _STYLE | FILE_STYLE
    settings |= {"font.family": [*fonts, "sans-serif"], "figure.figsize": (width, width)}
    with style.context(["default", settings]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
        yield


def _fonts_for(text: str) -> tuple[list[str], set[str]]:
    """The installed fonts that it takes to draw `text`, and the characters that none has."""
    fonts, missing = [_FONT], {char for char in text if not char.isascii()}
    if not missing:
        return fonts, missing
    installed = sorted({font.name for font in font_manager.fontManager.ttflist if _usable(font)})
    for name in (_FONT, *installed):
        if not missing:
            break
        font = font_manager.get_font(
            font_manager.findfont(font_manager.FontProperties(family=[name]))
        )
        if drawn := {char for char in missing if font.get_char_index(ord(char))}:
            fonts, missing = [*fonts, name], missing - drawn
    return list(dict.fromkeys(fonts)), missing


def _usable(font: font_manager.FontEntry) -> bool:
    """Last Resort has a box for every character."""
    return font.style == "normal" and font.weight == 400 and "Last Resort" not in font.name
