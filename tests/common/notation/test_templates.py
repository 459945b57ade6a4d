"""`row` says what a row is, and `rows_only` that the rest says nothing."""

import json

import pytest

from common import History, InputError, Row
from common.notation import BoardFlags, Reading

ROWS = (Row((1, 1, 2, 2), 1, 0), Row((1, 3, 4, 4), 0, 1))


@pytest.mark.parametrize(
    ("template", "text"),
    [
        ("{guess} osui {black} ohi {white}", "1122  OSUI 1 ohi 0\n1 3 4 4 osui0 ohi 1"),
        ("{white}/{black} <- {guess}", "0/1 <- [1, 1, 2, 2]\n1/0 <- [1, 3, 4, 4]"),
        ("{guess} {black} {white}", "1 1 2 2 1 0\n1 3 4 4 0 1"),
        ("{guess}={black}{white}", "1122=10\n1344=01"),
        ("{}G({guess}){}R {feedback}", "x G(1122) so\nthen R B\ny G(1344)\nR 1 white"),
        (
            "{black} hit{} {white} near{}for {guess}",
            "1 hit, no near for 1122\n0 hits 1 near\nfor 1344",
        ),
        ("#{} {guess}: {feedback}", "#7 1122: 1 0\n#8 1344: 0 1"),
        ("**{guess}** {feedback};{}", "**1122** X; why not\n**1344** O; hmm 3"),
        (
            '{}"g": "{guess}", "p": {black}, "q": {white}{}',
            '{"g": "1122", "p": 1, "q": 0}\n{"g": "1344", "p": 0, "q": 1}',
        ),
    ],
)
def test_a_template_reads_any_layout(template, text):
    assert History.parse(text, row=template).rows == ROWS


def test_a_language_models_transcript():
    said = [
        ("system", "Break a code such as 6543.\nRule out colours one by one."),
        ("assistant", "1234 would score 1 0, but two pairs tell more.\n### Guess: 1122"),
        ("user", "Result: 1 exact, 0 partial"),
        ("assistant", "Guess: 5555? No, rather:\n**Guess: 1344**"),
        ("user", [{"type": "text", "text": "Result: 0 exact, 1 partial"}]),
        ("assistant", "Guess: 3526"),
    ]
    messages = [{"role": role, "content": content} for role, content in said]
    row = "Guess: {guess}{}Result: {black} exact, {white} partial"
    for text in (
        json.dumps({"model": "m", "messages": messages}, indent=1),
        json.dumps(messages),
        "\n".join(map(json.dumps, messages)),
    ):
        with pytest.raises(InputError, match="--rows-only"):
            Reading.parse(text, row=row)
        reading = Reading.parse(text, row=row, rows_only=True)
        assert reading.history.rows == ROWS
        assert "Guess: 3526" in [line.text for line in reading.skipped]


def test_a_models_own_reasoning_is_no_feedback():
    said = [
        ("system", "Answer like this. Guess: 6543"),
        ("assistant", "Guess: 1122\nIf I get 2 black, 2 white, I swap them."),
        ("user", "1 black, 0 white"),
        ("assistant", "So that gave 1 black, 0 white.\nGuess: 1344"),
        ("user", "0 black, 1 white"),
        ("assistant", "Guess: 3526\nI hope for 4 black, 0 white."),
    ]
    text = json.dumps([{"role": role, "content": content} for role, content in said])
    row = "Guess: {guess}{}{black} black, {white} white"
    assert Reading.parse(text, row=row, rows_only=True).history.rows == ROWS


def test_a_plain_chat_in_json_needs_no_template():
    said = ["1122", "1 black", "1344", "1 white"]
    messages = [{"role": "user", "content": text} for text in said]
    assert History.parse(json.dumps(messages)).rows == ROWS


@pytest.mark.parametrize(
    ("template", "text", "message"),
    [
        ("{guess} {white}", "1122 1", "--row needs"),
        ("{guess} {black} {whit}", "1122 1 0", "--row needs"),
        ("{guess} -> {feedback}", "1122 1 0", "no text matches"),
        ("{guess}: {feedback}", "1122: 1 0\n134: 0 1", "line 2: the guess has"),
        ("{guess}: {feedback}", "1122: 1 0\n1344: dunno", "line 2: cannot read 'dunno'"),
        ("{guess}{}got {black} {white}", "1122 or 1344\ngot 1 0", "'1122' or '1344'"),
    ],
)
def test_what_a_template_cannot_settle_is_refused(template, text, message):
    with pytest.raises(InputError, match=message):
        Reading.parse(text, row=template, rows_only=True)


def test_rows_only_lists_the_prose_and_still_refuses_a_damaged_row():
    text = "board 4x8\nThe digits add up to 9.\n1122 1 0\nScore: 1234 2:1\n1344 0 1"
    reading = Reading.parse(text, BoardFlags(), rows_only=True)
    assert (reading.history.rows, reading.history.rules) == (ROWS, ())
    assert [line.number for line in reading.skipped] == [2, 4]
    for damaged in ("13z4 0 1", "134 0 1", "1344 0 l", "1344 1 black, 1 whtie"):
        with pytest.raises(InputError, match=r"^line 6: "):
            Reading.parse(f"{text}\n{damaged}", rows_only=True)
