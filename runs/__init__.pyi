from .analysis.bench.cells import BenchCell
from .analysis.checks import CheckCell
from .analysis.games import Adjusted, AdjustedDifference, Cell, Difference, Ranked
from .analysis.growth import Growth, Law, fit_growth
from .analysis.results import Results, load_results
from .analysis.scaling import Scaling
from .catalogue import list_solvers
from .execute.benching import bench
from .execute.comparing import compare
from .execute.merging import merge
from .execute.running import list_work, run_study
from .execute.tuning import Tuned, tune
from .interactive import Adviser, Match
from .readings import fitting_styles
from .registry import parse_codemaker, parse_solver
from .report.figures import draw_figure, draw_figures
from .report.iohanalyzer import export_ioh
from .report.traces import plot_trace
from .report.writing import Report, write_report
from .solving import Hint, Solution, hint, solve
from .study.bench import BenchStudy
from .study.checks import CheckStudy
from .study.files import load_study
from .study.games import GameStudy
from .traces import trace_frame, write_trace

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
    "Growth",
    "Hint",
    "Law",
    "Match",
    "Ranked",
    "Report",
    "Results",
    "Scaling",
    "Solution",
    "Tuned",
    "bench",
    "compare",
    "draw_figure",
    "draw_figures",
    "export_ioh",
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
    "run_study",
    "solve",
    "trace_frame",
    "tune",
    "write_report",
    "write_trace",
]
