"""The generation loop of Berghman, Goossens and Leus: evolve a set of eligible codes."""

from numpy.random import Generator

from common import Board, Contradiction, Deadline, History, OutOfTime
from common.limits import MAX_EVALUATIONS
from common.rules.codes import Codes
from common.search.eligible import Eligible
from evo.fitness import Fitness, compiled_distance, entropy_shortfall, plain_distance
from evo.parameters import Parameters
from evo.toolbox import build_toolbox, offspring
from evo.trace import Trace
from evo.walker import Walker


def patience(board: Board, walks: bool) -> int:
    """The evaluations after which a search that has found nothing concludes that nothing fits."""
    blind = 100_000 + 20 * board.size  # Even random draws would have met every code.
    guided = 2000 * (board.pegs * board.colours) ** 2
    return min(blind, guided if walks else min(guided, 30_000_000))


class Search:
    """One turn's search for codes that fit `history`."""

    def __init__(
        self, ga: Parameters, history: History, rng: Generator, deadline: Deadline
    ) -> None:
        self.ga, self.board, self.deadline = ga, history.board, deadline
        self.budget = ga.max_evaluations or MAX_EVALUATIONS
        self.patience = ga.max_evaluations or patience(self.board, bool(ga.walk))
        self.size = min(ga.population, self.board.size, self.budget)
        self.generation = self.evaluations = self.scorings = 0
        self.eligible = Eligible(self.board.pegs, ga.eligible)

        distance = plain_distance if ga.operators == "deap" else compiled_distance
        self.toolbox = build_toolbox(ga, self.board, rng)
        self.toolbox.register("evaluate", distance(history, float(ga.black_weight), deadline))
        self.walker = Walker(ga, history, rng, deadline) if ga.walk else None
        self.trace: Trace | None = None

    def run(self, carried: Codes) -> Eligible:
        """At least one eligible code. `carried` are the last turn's, which may fit no longer."""
        carried = carried[: self.budget - self.size]
        distance = self.admit(carried)
        founders = carried[distance.argsort(kind="stable")[: self.size // 2]]
        if self.ga.trace:
            self.trace = Trace(self.toolbox, self.board, bool(self.walker), self.eligible)
        self.evolve(self.toolbox.populate(self.size, founders))
        while not self.finished:
            if not self.eligible:
                self.generation = 0
            self.evolve(self.toolbox.populate(self.size, founders[:0]))
        if self.eligible:
            return self.eligible
        if self.size == self.board.size:
            raise Contradiction
        raise OutOfTime(f"no code that fits was found in {self.evaluations:,} evaluations")

    def evolve(self, codes: Codes) -> None:
        """Breed from `codes` until the search is finished or they stop making progress."""
        fitness = self.evaluate(codes)
        self.log(codes, fitness)
        best, found, stalled = fitness.min(), len(self.eligible), 0
        while not self.finished and not 0 < self.ga.restart <= stalled:
            children = offspring(self.toolbox, codes, fitness)
            young = children, self.evaluate(children)
            if self.ga.entropy_weight and len(self.eligible) > found:  # The term has changed.
                fitness = self.with_entropy(codes, self.toolbox.evaluate(codes))
            codes, fitness = self.toolbox.replace((codes, fitness), young)
            self.log(codes, fitness)

            lowest = fitness[fitness.argmin()]  # Quicker than `min` on so few.
            stalled = 0 if lowest < best or len(self.eligible) > found else stalled + 1
            best, found = min(best, lowest), len(self.eligible)

    @property
    def details(self) -> dict[str, object]:
        return {"trace": list(self.trace.logbook)} if self.trace else {}

    @property
    def spare(self) -> int:
        """The evaluations that may still be made."""
        return (self.budget if self.eligible else self.patience) - self.evaluations

    @property
    def finished(self) -> bool:
        ga, eligible = self.ga, self.eligible
        if eligible.full or self.size == self.board.size or self.spare < self.size:
            return True
        covered = ga.coverage < 1 and eligible.coverage >= ga.coverage
        return bool(eligible) and (self.generation > ga.generations or covered)

    def evaluate(self, codes: Codes) -> Fitness:
        """The fitness of `codes`, after any walk."""
        if self.trace:
            self.trace.bred = codes.copy()
        if self.walker and self.size < self.board.size:
            # Each step may be a find, which is then checked.
            finds, steps = self.walker(codes, max(0, self.spare - len(codes)) // 2)
            self.evaluations += steps
            self.admit(finds)
        return self.with_entropy(codes, self.admit(codes))

    def with_entropy(self, codes: Codes, distance: Fitness) -> Fitness:
        if not (self.ga.entropy_weight and self.eligible):
            return distance
        self.scorings += len(codes) * len(self.eligible)
        shortfall = entropy_shortfall(codes, self.eligible.codes, self.board, self.deadline)
        return distance + self.ga.entropy_weight * shortfall

    def admit(self, codes: Codes) -> Fitness:
        """The distances of `codes`. Those at none join the eligible set."""
        distance: Fitness = self.toolbox.evaluate(codes)
        self.evaluations += len(codes)
        self.eligible.add(codes.compress(distance == 0, axis=0))
        return distance

    def log(self, codes: Codes, fitness: Fitness) -> None:
        self.generation += 1
        if self.trace:
            self.trace.record(codes, fitness, self.eligible, self.evaluations)
