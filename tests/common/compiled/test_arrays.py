import numba
import numpy as np
import pytest

from common.compiled.arrays import empty, zeros


@numba.njit
def made(length):
    dirty = empty((length, 3), np.int16)
    for row in range(length):
        dirty[row, 2] = row
    return dirty, zeros((2, np.int32(length), 5), np.float64), zeros(length, np.bool_)


@pytest.mark.parametrize("length", [0, 1, 70])
def test_arrays_are_laid_out_as_numpys(length):
    dirty, cube, flags = made(length)
    assert dirty[:, 2].tolist() == list(range(length)) and dirty.flags.c_contiguous
    np.testing.assert_array_equal(cube, np.zeros((2, length, 5)), strict=True)
    np.testing.assert_array_equal(flags, np.zeros(length, bool), strict=True)


def test_too_large_an_array_is_a_memory_error():
    with pytest.raises(MemoryError):
        made(2**59)
