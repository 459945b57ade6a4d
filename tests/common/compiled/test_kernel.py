import os
import subprocess
import sys

PROGRAM = """
import sys
from common.compiled.kernel import is_compiled, kernel

@kernel(_nrt=False)
def one():
    return 1

print(is_compiled(one))
if "call" in sys.argv:
    one()
"""


def test_a_kernel_counts_as_compiled_only_for_the_processor_that_it_was_compiled_for(tmp_path):
    (script := tmp_path / "one.py").write_text(PROGRAM)

    def run(*arguments, **env):
        command = [sys.executable, script, *arguments]
        return subprocess.check_output(command, env=os.environ | env, text=True).strip()

    assert [run("call"), run(), run(NUMBA_CPU_NAME="generic")] == ["False", "True", "False"]
