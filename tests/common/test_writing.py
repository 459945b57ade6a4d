"""An output is written whole, or not at all."""

import gzip
import os
import resource
import stat

import pytest

from common.writing import replacing, write_text
from tests.processes import start

GRAPH = b"p edge 3 2\ne 1 2\ne 2 3\n"


def test_an_interruption_leaves_the_old_file_and_no_draft(tmp_path):
    (path := tmp_path / "old").write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write("new")
        raise KeyboardInterrupt
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_a_link_and_permissions_are_kept(tmp_path):
    (path := tmp_path / "private").touch(0o600)
    (link := tmp_path / "link").symlink_to(path)
    write_text(link, "new")
    assert link.is_symlink() and path.read_text() == "new"
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_pipe_is_written_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_text(pipe, "new")
    assert os.read(reader, 9) == b"new" and pipe.is_fifo()
    os.close(reader)


def test_a_full_disk_keeps_the_old_file_and_names_it(tmp_path):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    (path := tmp_path / "old").write_text("old")
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}  # The limit would cut .pyc files short.
    process = start(
        "generate",
        "planted",
        "--board",
        "30x30",
        "--out",
        path,
        env=env,
        preexec_fn=limit_file_size,
    )
    _, errors = process.communicate(timeout=120)
    assert process.returncode == 2 and f"{path}: File too large" in errors
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_an_instance_is_printed_in_utf8_whatever_the_locale():
    windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    process = start("generate", "planted", "--palette", "🔴,🔵", env=windows, encoding="utf-8")
    assert "🔴" in process.communicate(timeout=120)[0]


def test_a_gzipped_graph_reads_as_the_plain_one(cli, tmp_path):
    (plain := tmp_path / "g.col").write_bytes(GRAPH)
    (packed := tmp_path / "g.col.gz").write_bytes(gzip.compress(GRAPH))
    made = [cli("generate", "cover", each, "--size", 1) for each in (plain, packed)]
    assert made[0] == made[1] and made[0].code == 0
    packed.write_bytes(gzip.compress(GRAPH)[:-9])
    assert "incomplete gzip file" in cli("generate", "cover", packed, "--size", 1).err
