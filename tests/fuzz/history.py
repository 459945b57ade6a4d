"""Fuzz the history reader: any text is refused by line, or is read and then survives writing.

    pip install atheris
    mkdir corpus && python tests/fuzz/history.py corpus tests/common/notation/samples \\
        -max_total_time=120 -timeout=10
"""

import sys

import atheris

with atheris.instrument_imports(include=["common"]):
    from common import InputError
    from common.notation import BoardFlags, Reading, format_history, parse_history

FLAGS = [
    BoardFlags(),
    BoardFlags("4x12", black_only=True),
    BoardFlags(palette="0-9", no_repeats=True),
    BoardFlags(palette="RGBYWK"),
    BoardFlags(palette="rot,grün,blau,gelb,weiß,schwarz"),
    BoardFlags(palette="🔴🟢🔵🟡🟣🟠"),
]


def read(data):
    text = data.decode(errors="ignore")
    for flags, rows_only in (
        (FLAGS[0], False),
        (FLAGS[len(data) % len(FLAGS)], len(data) % 5 == 0),
    ):
        try:
            history = Reading.parse(text, flags, rows_only=rows_only).history
        except InputError as error:
            assert str(error).startswith("line "), error
        else:
            assert parse_history(format_history(history)) == history


if __name__ == "__main__":
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
