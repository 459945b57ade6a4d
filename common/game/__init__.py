"""One game: the loop, and the protocols of solvers and codemakers. Read `loop.py` first."""
