"""`play` and `assist` as real processes on a pseudo-terminal."""

import os
import select
import subprocess
import sys

import pytest

from common import History
from tests.processes import ROOT

pty = pytest.importorskip("pty")

CTRL_C, CTRL_D, RUB_OUT = "\x03", "\x04", "\x7f"
# Keys become signals only on a controlling terminal. A test runner may be ignoring Ctrl-C.
START = """
import os, signal, sys
os.login_tty(os.dup(0))
signal.signal(signal.SIGINT, signal.default_int_handler)
from runs.cli import main
main()
"""


class Terminal:
    def __init__(self, *arguments, **settings):
        self.screen = b""
        self.keys, far_end = pty.openpty()
        unset = ("NO_COLOR", "FORCE_COLOR", "PYTHONIOENCODING", "PYTHONUTF8")
        environment = {name: value for name, value in os.environ.items() if name not in unset}
        environment |= {"TERM": "xterm", "LC_ALL": "C.UTF-8", "COLUMNS": "80"} | settings
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), far_end)
        command = [sys.executable, "-c", START, *arguments, "--seed", "1"]
        self.process = subprocess.Popen(command, cwd=ROOT, env=environment, **streams)
        os.close(far_end)

    def type(self, keys, then):
        """Press `keys`, and return what is shown up to the text `then`."""
        start = len(self.screen)
        os.write(self.keys, keys.encode())
        while then.encode() not in self.screen[start:]:
            assert self._read(), self.screen
        return self.screen[start:].decode()

    def leave(self, keys):
        """Press `keys`, and return the exit code and the last words."""
        start = len(self.screen)
        os.write(self.keys, keys.encode())
        # Python misses a signal that lands between the prompt and readline's wait for a key.
        if keys == CTRL_C and not select.select([self.keys], [], [], 5)[0]:
            os.write(self.keys, keys.encode())
        while self._read():
            pass
        assert b"Traceback" not in self.screen
        return self.process.wait(), self.screen[start:].decode()

    def _read(self):
        assert select.select([self.keys], [], [], 300)[0], self.screen
        try:
            data = os.read(self.keys, 4096)
        except OSError:  # Linux's way to say that the process has left.
            data = b""
        self.screen += data
        return data


@pytest.fixture
def terminal():
    opened = []

    def start(*arguments, **settings):
        opened.append(Terminal(*arguments, **settings))
        opened[-1].type("", then="> ")
        return opened[-1]

    yield start
    for each in opened:
        each.process.kill()
        each.process.wait()
        os.close(each.keys)


def test_a_game_in_colour_with_a_typo_and_line_editing(terminal):
    game = terminal("play")
    assert "Sorry" in game.type("11x2\r", then="Guess 1 of 12> ")
    shown = game.type(f"1123{RUB_OUT}2\r", then="Guess 2 of 12> ")
    assert "0 black, 1 white" in shown and "31m 1 " in shown and "32m 2 " in shown
    code, shown = game.leave("4516\r")
    assert code == 0 and "You broke the code in 2 guesses" in shown and "Could win" in shown


def test_white_and_black_pegs_are_drawn_so_on_any_screen(terminal):
    shown = terminal("play", "--palette", "red,white,black", "--blanks").screen.decode()
    assert "30;107m white " in shown and "97;40m black " in shown and "m _ " not in shown


def test_a_game_without_colour_or_unicode(terminal):
    game = terminal("play", TERM="dumb", NO_COLOR="1", LC_ALL="C", PYTHONUTF8="0")
    assert "1  1122  O...  0 black, 1 white" in game.type("1122\r", then="Guess 2 of 12> ")
    code, shown = game.leave("give up\r")
    assert code == 0 and "The code was 4516" in shown and "256" in shown
    assert game.screen.isascii() and b"\x1b" not in game.screen and b"\\u" not in game.screen


@pytest.mark.parametrize(("key", "expected"), [(CTRL_D, 0), (CTRL_C, 130)])
def test_leaving_play(terminal, key, expected):
    code, shown = terminal("play", NO_COLOR="1").leave(key)
    assert code == expected and "The code was" in shown


@pytest.mark.parametrize(("key", "expected"), [(CTRL_D, 0), (CTRL_C, 130)])
def test_leaving_assist_loses_nothing(terminal, key, expected):
    game = terminal("assist")
    assert "Sorry" in game.type("1 balck\r", then="Feedback> ")
    assert "256 codes fit" in game.type("1 black\r", then="Feedback> ")
    code, shown = game.leave(key)
    assert code == expected
    assert History.parse(shown.partition("into a file:")[2]) == History.parse("1122 1 0")
