"""Statistics: intervals, tests, growth laws and luck. Read `inference.py` first."""
