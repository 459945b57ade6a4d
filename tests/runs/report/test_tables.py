import csv
import html
import io
import re
import shutil
import subprocess

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from runs.report.tables import Column, Table
from runs.report.text import for_latex, printable

COLUMNS = [Column("solver", "Solver"), Column("gap", "Gap", "{:+.2f}".format)]
markup = st.text("ab \\`*_[]()|~$<>&#!;\n", min_size=1).map(lambda text: f"a{text}a")


def table(*labels):
    return Table("t", "T", COLUMNS, [{"solver": s, "gap": -1 / 3} for s in labels], "A note.")


@given(markup)
@example("<b>&amp; [x](y) a|b \\| ~~c~~")
def test_markdown_renders_as_the_label(label):
    page = (
        MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(table(label).markdown())
    )
    [text, number] = re.findall(r"<td[^>]*>([^<]*)</td>", page)
    assert (html.unescape(text), number) == (printable(label), "-0.33")


@pytest.mark.parametrize("label", ["=1+1", "+x", "-x", "@x", " =x", "\t=x", "1-2", "007", "TRUE"])
def test_a_spreadsheet_is_told_what_is_text_and_numbers_stay_numbers(label):
    _, (text, number) = csv.reader(io.StringIO(table(label).csv()))
    assert (text, float(number)) == ("'" + printable(label), -1 / 3)


def test_ordinary_labels_pass_through_csv():
    labels = ["ga:a=1,b=2", 'the "best"', "4x6", "μ+λ"]
    rows = csv.DictReader(io.StringIO(table(*labels).csv().encode().decode("utf-8-sig")))
    assert [row["solver"] for row in rows] == labels
    assert table("μ").csv().startswith("\ufeff") and table("a").csv().isascii()


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("a_b & 5% #1 $x$", r"a\_b \& 5\% \#1 \$x\$"),
        (r"\input{x}", r"\textbackslash{}input\{x\}"),
        ("[1] a--b", "{[}1{]} a-{}-b"),
        ("μ+λ", r"$\mu$+$\lambda$"),
    ],
)
def test_latex_escapes(text, latex):
    assert for_latex(text) == latex


def test_latex_wraps_what_is_too_wide_and_breaks_what_is_too_long():
    assert r"\begin{tabular}{lr}" in table("a").latex()
    assert r"a & $-$0.33 \\" in table("a").latex()
    assert r"\linewidth}r}" in table("ab," * 50).latex()
    assert r"\begin{longtable}" in table(*["ab," * 50] * 30).latex()


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs a TeX")
def test_latex_compiles(tmp_path):
    labels = [chr(code) + "a" + chr(code) for code in range(32, 127)] + ["naïve μ≤Ω…", "ab," * 50]
    body = table(*labels).latex() + "\n" + table(*labels[:9]).latex()
    start = r"\documentclass{article}\usepackage{array,booktabs,longtable}\begin{document}"
    (tmp_path / "t.tex").write_text(start + body + r"\end{document}", encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-draftmode", "t.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stdout
