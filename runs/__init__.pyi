from .analysis.grids import GridGrowth, GridLaw, fit_grid
from .analysis.growth import Growth, Law, fit_growth
from .execute.merging import merge
from .execute.running import list_work, run_study
from .interactive.advice import Adviser
from .interactive.match import Match
from .kinds.bench.benching import bench
from .kinds.bench.cells import BenchCell
from .kinds.bench.iohanalyzer import export_ioh
from .kinds.bench.study import BenchStudy
from .kinds.checks.cells import CheckCell
from .kinds.checks.study import CheckStudy
from .kinds.games.cells import Adjusted, AdjustedDifference, Cell, Difference, Ranked
from .kinds.games.comparing import compare
from .kinds.games.figures.trace import plot_trace
from .kinds.games.scaling import Scaling
from .kinds.games.study import GameStudy
from .kinds.games.traces import trace_frame, write_trace
from .kinds.games.tuning import Tuned, tune
from .kinds.proofs.proving import Proof, ProofInterrupted, prove
from .readings import fitting_styles
from .registry import list_solvers, parse_codemaker, parse_solver
from .report.figures import draw_figure, draw_figures
from .report.results import Results, load_results
from .report.writing import Report, write_report
from .reviewing.files import Played, read_games
from .reviewing.games import Review, ReviewedRow, review
from .reviewing.players import Reviews, review_games
from .solving import Hint, Solution, hint, solve
from .study.files import load_study

__all__ = [
    "Adjusted",
    "AdjustedDifference",
    "Adviser",
    "BenchCell",
    "BenchStudy",
    "Cell",
    "CheckCell",
    "CheckStudy",
    "Difference",
    "GameStudy",
    "GridGrowth",
    "GridLaw",
    "Growth",
    "Hint",
    "Law",
    "Match",
    "Played",
    "Proof",
    "ProofInterrupted",
    "Ranked",
    "Report",
    "Results",
    "Review",
    "ReviewedRow",
    "Reviews",
    "Scaling",
    "Solution",
    "Tuned",
    "bench",
    "compare",
    "draw_figure",
    "draw_figures",
    "export_ioh",
    "fit_grid",
    "fit_growth",
    "fitting_styles",
    "hint",
    "list_solvers",
    "list_work",
    "load_results",
    "load_study",
    "merge",
    "parse_codemaker",
    "parse_solver",
    "plot_trace",
    "prove",
    "read_games",
    "review",
    "review_games",
    "run_study",
    "solve",
    "trace_frame",
    "tune",
    "write_report",
    "write_trace",
]
