"""Ports do what the original did, where phi's function of the same name does not."""

import sys

import pytest

IN_PADDLE = """
import numpy as np, paddle, pytest
import differences as ops

rows = paddle.to_tensor([[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]])
rows.get_tensor().set_lod([[0, 1, 3]])
assert ops.take_rows(rows, begin=1, end=2).tolist() == [[3, 4]]
whole = ops.take_rows(rows, begin=0, end=3)
assert whole.get_tensor().lod() == [[0, 1, 3]]
for x in rows, rows[:1]:
    with pytest.raises(Exception, match="A slice needs a row"):
        ops.take_rows(x, begin=1, end=1)

assert ops.take_sizes(rows, begin=0, end=2).tolist() == [2, 3]
with pytest.raises(Exception, match="no axes 2 to 1"):
    ops.take_sizes(rows, begin=2, end=1)

assert ops.same_bytes(paddle.to_tensor([1, 2, 3], "uint8")).tolist() == [3, 2, 3]
assert ops.same_bytes(paddle.zeros([0, 2], "uint8")).shape == [0, 2]

assert ops.name_lengths(rows, scratch=3).tolist() == [len("ANY_LAYOUT"), len("int64_t")]
with pytest.raises(Exception, match="does not know the layout"):
    ops.name_lengths(rows, data_format="NDHWC")
with pytest.raises(Exception, match="unknown type"):
    ops.name_lengths(rows, scratch=-1)

assert ops.element_size(rows, scratch=24).tolist() == [16]

assert ops.epsilons(paddle.zeros([1], "float16")).tolist() == [2**-13]
assert ops.epsilons(paddle.zeros([1], "float32")).tolist() == [2**-23]

inverses = ops.invert(paddle.to_tensor(np.array([2j, np.inf], "complex64"))).numpy()
assert inverses[0] == -0.5j and np.isnan(inverses[1])
"""


@pytest.fixture(scope="module")
def source(root):
    return root / "tests/data/differences"


def test_on_our_phi(fluid2phi, source, tmp_path):
    report = fluid2phi("port", source, "-o", tmp_path / "out", "--verify", "--cases", "200")
    assert list(report.statuses.values()) == ["verified"] * 7


def test_inside_the_wheel(fluid2phi, run, source, tmp_path):
    package, site = tmp_path / "differences", tmp_path / "site"
    fluid2phi("port", source, "-o", package, "--target", "paddle")
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, package)
    run(sys.executable, "-c", IN_PADDLE, cwd=site)
