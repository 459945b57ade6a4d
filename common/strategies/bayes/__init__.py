"""Bayesian codebreaking, for feedback that may be wrong and secrets that may move.

Read `player.py` first. The posterior is `exact` or made of `particles`; `ranking` picks the guess.
"""
