"""The strategies that serve as yardsticks, and their trees. Read `consistent.py` first."""
