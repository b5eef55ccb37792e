import shutil
import subprocess
import sys
from pathlib import Path

import fluid2phi
import numpy as np
import pytest
from fluid2phi import Tensor
from support import assert_ran, assert_same

X, Y = np.array([1.0, 2.0, 3.0]), np.array([4.0, 5.0, 6.0])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A port that was never verified, and so never built, in a folder with an odd name."""
    home = tmp_path_factory.mktemp("ports") / "我的 ops; $x"
    shutil.copytree(Path(__file__).parents[1] / "data" / "python", home)
    subprocess.run(
        [Path(sys.executable).with_name("fluid2phi"), "port", home, "-o", home / "port"], check=True
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield home / "port"


@pytest.fixture(scope="module")
def ops(folder):
    return fluid2phi.load(folder)


def test_a_users_dot_lives_beside_the_built_in_one(ops, path):
    assert ops.names == ["dot", "dot_grad"]
    out = ops.run("dot", inputs={"X": X, "Y": Y}, attrs={"offset": 2}, path=path)
    assert_ran("dot", path, "cpu")
    assert_same(out["Out"], X * Y + 2)
    assert_same(fluid2phi.builtin.run("dot", {"X": X, "Y": Y}, path=path)["Out"], [32.0])
    assert Tensor(X).dot(Y).item() == 32


def test_takes_tensors_sequences_and_defaults(ops, path):
    out = ops.run("dot", {"X": Tensor(X, lod=[[0, 1, 3]]), "Y": Y.tolist()}, path=path)["Out"]
    assert_same(out, X * Y + 0.5)
    assert out.lod == [[0, 1, 3]]


def test_runs_gradients(ops, path):
    for inputs in ({"Y": Y}, {"X": X, "Y": Y, "Out": X}):
        assert_same(ops.run("dot_grad", inputs | {"Out@GRAD": X}, path=path)["X@GRAD"], X * Y)


def test_without_a_path_the_routes_decide(ops):
    ops.run("dot", {"X": X, "Y": Y})
    assert_ran("dot", "phi", "cpu")
    fluid2phi.set_route("dot", "legacy")
    ops.run("dot", {"X": X, "Y": Y})
    fluid2phi.set_route("dot", "auto")
    assert_ran("dot", "legacy", "cpu")


@pytest.mark.parametrize(
    ("changes", "error", "text"),
    [
        ({"name": "cross"}, ValueError, "only: dot, dot_grad"),
        ({"path": "fast"}, ValueError, "fast"),
        ({"inputs": {"X": X}}, ValueError, "needs its input 'Y'"),
        ({"inputs": {"X": X, "Y": Y, "Z": Y}}, ValueError, "no input 'Z'"),
        ({"inputs": {"X": X, "Y": Y[:2]}}, ValueError, "one shape"),
        ({"inputs": {"X": [1], "Y": [1]}}, ValueError, "int64"),
        ({"attrs": {"ofset": 1}}, ValueError, r"it has \['offset'\]"),
        ({"attrs": {"offset": "a"}}, TypeError, "offset takes float"),
        ({"outputs": ["Y"]}, ValueError, "no output 'Y'"),
        ({"place": "npu:0"}, ValueError, "no kernel for npu:0"),
    ],
)
def test_a_bad_call_is_named(ops, path, changes, error, text):
    with pytest.raises(error, match=text):
        ops.run(**{"name": "dot", "inputs": {"X": X, "Y": Y}, "path": path} | changes)


def test_loading_again_sees_a_hand_edit(ops, folder):
    (kernel,) = (
        file for file in folder.glob("kernels/**/dot_kernel*") if "] + offset" in file.read_text()
    )
    text = kernel.read_text()
    try:
        kernel.write_text(text.replace("] + offset", "] - offset"))
        edited = fluid2phi.load(folder)
        kernel.write_text(text.replace("+ offset", "+ missing"))
        with pytest.raises(fluid2phi.BuildError, match="missing"):
            fluid2phi.load(folder)
    finally:
        kernel.write_text(text)
    for operators, path, offset in (
        (edited, "phi", -0.5),
        (edited, "legacy", 0.5),
        (ops, "phi", 0.5),
    ):
        assert_same(operators.run("dot", {"X": X, "Y": Y}, path=path)["Out"], X * Y + offset)


def test_what_is_not_a_port_is_refused(tmp_path, monkeypatch):
    with pytest.raises(FileNotFoundError):
        fluid2phi.load(tmp_path / "missing")
    with pytest.raises(fluid2phi.BuildError, match="is not a port"):
        fluid2phi.load(tmp_path)
    monkeypatch.setenv("FLUID2PHI_COMMAND", str(tmp_path / "nowhere"))
    with pytest.raises(fluid2phi.BuildError, match="nowhere was not found"):
        fluid2phi.load(tmp_path)
