import importlib
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import fluid2phi
import numpy as np
import pybind11
import pytest
from fluid2phi import Program, Tensor
from support import assert_same


@pytest.fixture(scope="module")
def extension(tmp_path_factory):
    build = tmp_path_factory.mktemp("extension")
    settings = {
        "fluid2phi_DIR": fluid2phi.get_cmake_dir(),
        "pybind11_DIR": pybind11.get_cmake_dir(),
        "Python_EXECUTABLE": sys.executable,
    }
    options = [f"-D{name}={value}" for name, value in settings.items()]
    subprocess.run(
        [
            "cmake",
            "-G",
            "Ninja",
            "-S",
            Path(__file__).with_name("extension"),
            "-B",
            build,
            *options,
        ],
        check=True,
    )
    subprocess.run(["cmake", "--build", build], check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(build)
        return importlib.import_module("user_extension")


@pytest.fixture
def leaf():
    return Tensor([0.0, 1.0], stop_gradient=False)


def test_runs_in_phi_mode_and_leaves_eager_mode_on(extension, leaf, place):
    result = extension.add_exps(leaf, Tensor([2.0, 3.0], place=place))
    assert_same(result, np.exp([0.0, 1.0]) + np.exp([2.0, 3.0]), close=True)
    assert (result.stop_gradient, result.place) == (True, place)
    assert not (leaf + leaf).stop_gradient


def test_tensors_in_a_list_switch_the_mode_too(extension, leaf):
    result = extension.total([leaf, leaf, leaf])
    assert_same(result, [0.0, 3.0])
    assert (result.stop_gradient, fluid2phi.current_mode()) == (True, "eager")


def test_static_mode_comes_back(extension, leaf):
    program = Program()
    with fluid2phi.mode("static", program):
        assert_same(extension.add_exps(leaf, leaf), 2 * np.exp([0.0, 1.0]), close=True)
        assert_same(extension.twos(2), np.full(2, 2, "float32"))
        assert (fluid2phi.current_mode(), program.operations) == ("static", [])


@pytest.mark.parametrize(
    ("second", "error"), [(Tensor([1.0, 2.0, 3.0]), ValueError), ("no tensor", TypeError)]
)
def test_the_mode_comes_back_after_an_error(extension, leaf, second, error):
    with pytest.raises(error):
        extension.add_exps(leaf, second)
    assert fluid2phi.current_mode() == "eager"


def test_other_threads_keep_their_mode(extension, leaf):
    def modes():
        with ThreadPoolExecutor() as other:
            return fluid2phi.current_mode(), other.submit(fluid2phi.current_mode).result()

    assert extension.call_back(leaf, modes) == ("phi", "eager")


def test_it_may_be_imported_first(extension, python):
    program = "import user_extension; print(user_extension.twos(1).item())"
    assert python(program, cwd=Path(extension.__file__).parent) == "2.0"
