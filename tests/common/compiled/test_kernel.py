import os
import subprocess
import sys

PROGRAM = """
from common.compiled.kernel import is_compiled, kernel

@kernel(_nrt=False)
def one():
    return 1

print(is_compiled(one), one(), is_compiled(one))
"""


def test_a_kernel_counts_as_compiled_only_for_the_processor_that_it_was_compiled_for(tmp_path):
    (script := tmp_path / "one.py").write_text(PROGRAM)

    def run(**env):
        return subprocess.check_output([sys.executable, script], env=os.environ | env, text=True)

    cold, warm = "False 1 True\n", "True 1 True\n"
    assert [run(), run(), run(NUMBA_CPU_NAME="generic")] == [cold, warm, cold]
