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


def test_of_processes_that_need_a_kernel_at_once_only_one_compiles_it(tmp_path):
    report = "one(); print(sum(one.stats.cache_misses.values()))"
    (script := tmp_path / "one.py").write_text(f"{PROGRAM}input(); {report}")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    processes = [subprocess.Popen([sys.executable, "-u", script], **pipes) for _ in range(2)]
    assert [each.stdout.readline() for each in processes] == ["False\n"] * 2
    for each in processes:
        print(file=each.stdin, flush=True)
    assert sorted(each.communicate()[0] for each in processes) == ["0\n", "1\n"]
