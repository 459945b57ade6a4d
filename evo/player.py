"""A turn of a genetic codebreaker: evolve eligible codes, then choose a guess for them."""

from contextlib import nullcontext

from numpy.random import Generator

from common import Board, Deadline, History, Move, OutOfTime
from common.rules.codes import to_array
from common.search.choosers import MEASURES, Chosen, choose
from common.search.eligible import Eligible, unplayed
from common.search.opening import paired_opening
from evo.adapter import seeded
from evo.guess import GuessSearch
from evo.parameters import Parameters
from evo.search import Search


class GeneticPlayer:
    def __init__(self, ga: Parameters, board: Board, rng: Generator) -> None:
        self.ga, self.board, self.rng = ga, board, rng
        self.carried = to_array([], board)

    def __call__(self, history: History, deadline: Deadline) -> Move:
        if not history.rows:
            return Move(paired_opening(self.board), details={"trace": []} if self.ga.trace else {})
        search = Search(self.ga, history, self.rng, deadline)
        try:
            with seeded(self.rng) if self.ga.uses_deap else nullcontext():
                eligible = search.run(self.carried)
            guess, scorings = self.choose(eligible, history, deadline)
        except OutOfTime as error:
            error.evaluations, error.details = search.evaluations, search.details
            raise
        if self.ga.carry:
            self.carried = eligible.codes
        return Move(guess, search.evaluations, search.scorings + scorings, search.details)

    def choose(self, eligible: Eligible, history: History, deadline: Deadline) -> Chosen:
        ga, codes = self.ga, eligible.codes
        codes = codes[unplayed(codes, to_array(history.guesses, self.board))]
        if ga.choose != "guesses-left" and (ga.choose not in MEASURES or not ga.guess_generations):
            return choose(codes, self.board, ga.choose, self.rng, deadline)
        search = GuessSearch(ga, history, codes, eligible.scale, deadline)
        return Chosen(search.run(self.rng), search.scorings)
