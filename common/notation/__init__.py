"""Reading and writing codes and histories. Read `grammar.toml` first, then `histories.py`.

    bytes  -> text                  files
    text   -> raw rows and prose    lines (chats too), tables, records (JSON, Python)
    a line -> tokens -> marks       tokens, grammar and their .toml files; pegs finds the guess
    marks  -> black and white       styles, which sees all of a file's rows
    prose  -> applied, refused or reported      settings, rules, prose, faults

Nothing is dropped in silence. Each token is a peg, a count, or a label or remark that the grammar
takes. A line that is no row is refused if it may be one, and is otherwise listed as skipped.
"""

import lazy_loader

# Codes are read all over the lab, and should not wait for the grammar.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
