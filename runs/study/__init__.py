"""What any study asks for, from a file or from Python. Read `plan.py` first."""
