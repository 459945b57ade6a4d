"""Running a study's missing tasks, in processes or on a cluster. Read `running.py` first."""
