import io
import sys

import pytest

from common import InputError
from common.notation import read_text


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_ends(tmp_path, encoding, end):
    (tmp_path / "game").write_bytes(f"grün – 1 0{end}weiß{end}".encode(encoding))
    assert read_text(tmp_path / "game") == "grün – 1 0\nweiß\n"


@pytest.mark.parametrize("data", [b"PK\x03\x04\x14\x00", bytes(64), b"\xff\xfe1"])
def test_binary_files_are_refused(tmp_path, data):
    (tmp_path / "game").write_bytes(data)
    with pytest.raises(InputError, match=r"binary|as text"):
        read_text(tmp_path / "game")


@pytest.mark.parametrize("name", ["", "missing", "a\0b"])
def test_what_is_no_file_is_refused(tmp_path, name):
    with pytest.raises(InputError, match="cannot read"):
        read_text(tmp_path / name)


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("é\r\n".encode("utf-16"))))
    assert read_text("-") == "é\n"


def test_an_endless_stream_is_refused(monkeypatch):
    class Endless(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            return len(buffer)

    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Endless())))
    with pytest.raises(InputError, match="limit of 32 MiB"):
        read_text("-")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("1122 +AB-\n1344 ~{ab~}\n", "ascii"),
        ("\x1b[31m1122\x1b[0m 1 0\n", "ascii"),
        ("\x1b[31m1122\x1b[0m 1 0\n", "utf-16"),
        ("1122 1 0\n" * 30_000 + "1344 ⚫\n", "utf-8"),
        ("1122 – 1 0\n1344 – 0 1\n", "cp1252"),
        ("1122 •\n1344 ••\n", "cp1252"),
        ("1122\xa01 0\n1344\xa00 1\n", "cp1252"),
        ("Zug;Tipp;Weiß;Schwarz\n1;1122;0;1\n", "cp1252"),
        ("Essai;Mal placés;Bien placés\n1122;0;1\n", "cp1252"),
        ("Ход 1: 1122 — 1 бык, 2 коровы\n", "cp1251"),
    ],
    ids=lambda value: value[:12],
)
def test_short_files_with_few_telling_bytes(tmp_path, text, encoding):
    (tmp_path / "game").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "game") == text
