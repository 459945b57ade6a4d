"""Users' text, made harmless for each format that would otherwise read it as markup."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Template

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_FORMULA_OR_NUMBER = re.compile(
    r"\s*(?:[=+\-@＝＋－＠].*|\$?[\d.][\d\s.,:/%e+-]*|true|false)", re.IGNORECASE
)
_MARKDOWN = re.compile(r"[\\`*_\[\]|~$]")
# What labels in this field hold and pdfLaTeX cannot read.
_SYMBOLS = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ±≤≥≠≈∞"
_MACROS = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega "
    "pm leq geq neq approx infty"
)
_LATEX = str.maketrans(
    {char: "\\" + char for char in "#$%&_{}"}
    | {char: f"{{{char}}}" for char in "[]*"}  # After \\ these would be taken as its arguments.
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        '"': r"\texttt{\char34}",
    }
    | {char: rf"$\{name}$" for char, name in zip(_SYMBOLS, _MACROS.split(), strict=True)}
    | {"−": "$-$"}
)


@cache
def template(name: str) -> "Template":
    """One of `templates/`. In HTML, all that is filled in is escaped."""
    from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

    environment = Environment(
        loader=PackageLoader("runs.report"),
        autoescape=select_autoescape(),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template(name)


def printable(text: object) -> str:
    """`text` on one line, with nothing that XML or UTF-8 cannot hold."""
    return _UNPRINTABLE.sub(" ", str(text))


def shorten(text: object, width: int = 300) -> str:
    """`text` without its middle if too long: options tend to differ at the end."""
    line, half = printable(text), (width - 1) // 2
    return line if len(line) <= width else f"{line[:half]}…{line[-half:]}"


def counted(count: int, noun: str) -> str:
    plural = f"{noun}es" if noun.endswith("ss") else f"{noun}s"
    return f"{count:,} {noun if count == 1 else plural}"


def fold(text: str, width: int) -> str:
    """`text` on two lines if too long, broken after a space or a separator where there is one."""
    line = printable(text)
    if len(line) <= width:
        return line
    end = max(line.rfind(mark, width // 4, width) for mark in " :,=…") + 1 or width
    return f"{line[:end].rstrip()}\n{shorten(line[end:], width)}"


def for_spreadsheet(text: str) -> str:
    """An apostrophe stops a spreadsheet from taking text for a formula, a number or a date."""
    line = printable(text)
    return "'" + line if _FORMULA_OR_NUMBER.fullmatch(line) else line


def for_markdown(text: str) -> str:
    line = printable(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return _MARKDOWN.sub(r"\\\g<0>", line)


def for_latex(text: str) -> str:
    line = re.sub(r"([-,'])(?=\1)", r"\1{}", printable(text).translate(_LATEX))  # No ligatures.
    # A long label has no spaces, and could not wrap.
    return re.sub(r"[,/:.=](?=[a-zA-Z])", r"\g<0>\\allowbreak ", line) if len(text) > 18 else line
