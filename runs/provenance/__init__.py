"""Which code made a result: a user's own, the lab, its libraries. Read `fingerprint.py` first."""
