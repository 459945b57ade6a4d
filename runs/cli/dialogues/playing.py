"""`play`: a person breaks the program's code and, in a match, the other way round too."""

from dataclasses import dataclass

from common import Board, Code, Contradiction, History, InputError, OutOfTime
from common.notation import parse_code
from runs.cli.dialogues.prompt import ask, forgiving
from runs.cli.dialogues.scoring import Scoring
from runs.cli.output import say
from runs.cli.views import interactive as view
from runs.interactive.advice import Adviser
from runs.interactive.match import Match
from runs.interactive.notebook import Notebook
from runs.report.text import counted
from runs.solving import solve
from runs.study.secrets import draw_secret

_HELP = {
    "hint": "Count the codes that still fit, and suggest a guess",
    "rows": "Show the rows so far",
    "give up": "End this game and see the code",
    "help": "Show this list",
}


@dataclass
class Playing:
    board: Board
    match: Match
    adviser: Adviser
    keys: view.Keys
    style: str | None = None
    marks: str | None = None

    def run(self) -> None:
        match = self.match
        view.show_board(self.board, self.adviser)
        while not match.over:
            if match.games > 1:
                say(f"\nGame {len(match.finished) + 1} of {match.games}", style="bold")
            match.finished.append(self._person_breaks() if match.person_breaks else self._i_break())
            if match.games > 1:
                view.show_points(match)

    def _person_breaks(self) -> History:
        secret = draw_secret(self.board, self.adviser.seed, len(self.match.finished))
        history, rows = History(self.board), self.match.rows
        say(f"Break my code in {counted(rows, 'guess')}. Type a guess, hint or help.")
        try:
            while not history.won and len(history) < rows:
                line = ask(f"Guess {len(history) + 1} of {rows}> ")
                if line.lower().split() == ["give", "up"]:
                    break
                with forgiving(line, _HELP):
                    history = self._obey(line, history, secret)
        finally:
            if not history.won:
                say("The code was ", view.tiles(secret, self.board), ".")
        if history.won:
            say(f"You broke the code in {counted(len(history), 'guess')}.", style="green")
        view.show_review(history, self.adviser, self.keys)
        return history

    def _obey(self, line: str, history: History, secret: Code) -> History:
        match line.lower():
            case "":
                pass
            case "hint":
                self._hint(history)
            case "rows":
                view.show_rows(history, self.keys)
            case "help" | "?":
                view.show_help({view.example(self.board): "A guess", **_HELP})
            case _:
                guess = self.board.as_move(parse_code(line, self.board))
                history = history.add(guess, *self.board.score(secret, guess))
                view.show_row(history, len(history), self.keys)
        return history

    def _hint(self, history: History) -> None:
        standing = self.adviser.standing(history)
        left = f"{view.codes_left(standing).capitalize()}. " if standing.codes else ""
        try:
            say(f"{left}Try ", view.tiles(self.adviser.propose(history).guess, self.board), ".")
        except (Contradiction, InputError) as error:  # Past its depth bound, or off its tree.
            say(f"{left}I have no guess: {error}.")
        except OutOfTime:
            say(f"{left}I found no guess in {self.adviser.time_limit:g} s.")

    def _i_break(self) -> History:
        say("Think of a code, press Enter, and score my guesses.")
        say("Or type the code to have them scored for you. My solver will not see it.")
        adviser, rows = self.adviser, self.match.rows
        if (secret := self._ask_secret()) is None:
            scoring = Scoring(
                Notebook(History(self.board)), adviser, self.style, self.keys, rows, self.marks
            )
            scoring.run()
            history = scoring.history
        else:
            game = solve(
                self.board,
                adviser.solver,
                secret,
                seed=adviser.seed,
                time_limit=adviser.time_limit,
                max_guesses=rows,
            ).game
            history = game.history
            view.show_review(history, adviser, self.keys)
            if game.fault:
                say(f"{adviser.solver} stopped: {game.reason}.", style="yellow")
        if history.won:
            view.show_broken(history, self.keys)
        else:
            say("I did not break your code.")
        return history

    def _ask_secret(self) -> Code | None:
        while line := ask("Your code> "):
            if line.lower() in ("help", "?"):
                forms = {
                    view.example(self.board): "Your code",
                    "Enter": "Score my guesses yourself",
                }
                view.show_help(forms)
                continue
            with forgiving(line):
                return self.board.as_code(parse_code(line, self.board))
        return None
