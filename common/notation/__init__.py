"""Reading and writing codes and histories. Read `histories.py` first, then `lines.py`.

    bytes    -> text                    files
    text     -> board, legend           settings, legends
             -> rows and the rest       lines (with layouts, turns), tables, records, templates
    a row    -> guess, feedback         pegs; scores, by words.toml and phrases.toml
    feedback -> black and white         styles, which sees all of a file's rows
    the rest -> rules, or a refusal     prose, rules

The reader understands or refuses. It passes over only what can carry no evidence.
"""

import lazy_loader

# Codes are read all over the lab, and should not wait for the vocabulary.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
