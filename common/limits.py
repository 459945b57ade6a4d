"""Every stated limit. A request past one is refused before any work starts."""

MAX_PEGS = 10_000
MAX_COLOURS = 10_000
MAX_ROWS = 100_000
MAX_RULES = 1000
MAX_FILE_BYTES = 32 * 2**20
MAX_COLOUR_NAME = 40
MAX_LINE_LENGTH = 500_000
MAX_LINES = 3 * MAX_ROWS  # With comments and the rules of a table.

# Pegs in a list of all the codes of a board: two bytes each.
MAX_LISTED_PEGS = 2**27

# Pegs in a population or a sample of codes.
MAX_SAMPLE = 1_000_000
MAX_SAMPLE_PEGS = 2**25
MAX_EVALUATIONS = 10**15
# ga-tuned scores in 16 bits, from tables with two entries a peg and colour for each row or code.
MAX_TUNED_PEGS = 250
MAX_TUNED_CELLS = 2**16
MAX_DELTAS = 2**26

# Pegs times colours in a satisfiability check: each pair is a Boolean of the CP-SAT model.
MAX_MODEL_CELLS = 1_000_000
# What enumeration holds at the least: pegs * colours * (pegs + colours + rows).
MAX_ENUMERATION_CELLS = 2**27

# A derivation in steps weighs every fact about a peg and a colour, or a colour and its count.
MAX_STEPS_PEGS = 100
MAX_STEPS_CELLS = 10_000

# The Bayesian codebreaker weighs every feedback, and their number is quadratic in the pegs.
MAX_BAYES_PEGS = 100

# The optimum holds a byte for each multiset of colours against each multiset that fits.
MAX_OPTIMAL_CODES = 2**20
MAX_OPTIMAL_TABLE = 2**30
MAX_OPTIMAL_SECONDS = 1800  # As estimated from the board; `force` lifts it.

MAX_GAMES = 100_000_000
MAX_CELLS = 20_000
MAX_TRIALS = 10_000
# Pegs in all the secrets of a board whose studies deal them without replacement. A change would
# give stored studies other secrets.
MAX_DEALT_PEGS = 2**24
# Taking the luck out of a mean lists the multisets of colours, and keeps a bit for each peg.
MAX_LUCK_MULTISETS = 2**21
MAX_LUCK_PEGS = 32
MAX_JOBS = 1024
MAX_SEED = 2**63 - 1
MAX_SECONDS = 10**7

DEFAULT_TIME_LIMIT = 60.0
DEFAULT_REVIEW_SECONDS = 10.0  # For the optimum of one position.
# In a bench on 8x12, so many positions make a difference of 10% four standard errors.
DEFAULT_POSITIONS = 3000

# Pegs in all the rows of a generated instance, so that its file stays within MAX_FILE_BYTES.
MAX_INSTANCE_PEGS = 5_000_000
MAX_EXPORTED_CELLS = 1_000_000  # Pegs times (colours + rows).
MAX_EXPORTED_CLAUSES = 10_000_000

# One-step lookahead, in estimated guess-against-code scorings; `force=true` lifts these two.
MAX_MOVE_SCORINGS = 5 * 10**11
MAX_TREE_SCORINGS = 10**14
MAX_LOOKAHEAD_BYTES = 3 * 2**30
MAX_TREE_SECRETS = 10_000_000

# `simple` and `random` list the multisets of colours, and search the arrangements of those.
MAX_MULTISET_PEGS = 2**20
MAX_ARRANGEMENTS = 10**6  # Of the average multiset, where the codes are too many to list.
