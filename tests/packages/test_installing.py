"""Each way of installing gives a command that needs neither the checkout nor the build folder."""

import re
import shutil
import sys
from pathlib import Path

import pytest

COMMANDS = ["scan", "rewrite", "port", "verify", "undo", "merge", "build", "doctor"]


@pytest.fixture(scope="module")
def prefix(run, build, tmp_path_factory):
    first = tmp_path_factory.mktemp("installed") / "first"
    outdated = first / "share/fluid2phi/refactor_tools/resources/paddle_package/wrapper/call.cc"
    outdated.parent.mkdir(parents=True)
    outdated.write_text("#error An earlier version left this.\n")
    run("cmake", "--install", build, "--prefix", first)
    assert not outdated.exists()
    return first.rename(first.with_name("moved here"))


@pytest.fixture(scope="module")
def deb(run, build, tmp_path_factory):
    if (build / "BundledTargets.cmake").exists():
        pytest.skip("a .deb is made of a build with Debian's own packages")
    folder = tmp_path_factory.mktemp("deb")
    run("cpack", "-B", folder, cwd=build)
    (package,) = folder.glob("fluid2phi_*.deb")
    run("dpkg-deb", "--extract", package, folder / "root")
    return package


@pytest.fixture(params=["cmake", "deb", "pip"])
def command(request):
    if request.param == "pip":
        return Path(sys.executable).with_name("fluid2phi")
    if request.param == "deb":
        return request.getfixturevalue("deb").parent / "root/usr/bin/fluid2phi"
    return request.getfixturevalue("prefix") / "bin/fluid2phi"


def test_it_ports_and_verifies_on_its_own(command, fluid2phi, run, root, build, tmp_path):
    source = shutil.copy(root / "examples/row_peak_op.cc", tmp_path)
    arguments = ["port", source, "-o", "out", "--verify", "--cases", "40"]
    assert fluid2phi(*arguments, command=command, cwd=tmp_path).statuses == {"row_peak": "verified"}

    work = tmp_path / "out/.fluid2phi/cpu/build"
    used = run("ninja", "-t", "deps", cwd=work) + run("ldd", work / "libport.so")
    used += run(command, "doctor")
    assert "op_registry.h" in used
    for folder in (build, *(root / part for part in ("phi", "legacy", "bridge", "refactor_tools"))):
        assert f"{folder}/" not in used


def test_the_deb_declares_what_it_needs(deb, run):
    needs = {each.split()[0] for each in run("dpkg-deb", "--field", deb, "Depends").split(",")}
    assert {"cmake", "g++", "libclang-cpp19", "libeigen3-dev", "ninja-build"} <= needs


def test_cmake_finds_the_three_libraries(prefix, run, tmp_path):
    (tmp_path / "CMakeLists.txt").write_text("""
        cmake_minimum_required(VERSION 3.25)
        project(user LANGUAGES CXX)
        find_package(fluid2phi REQUIRED)
        add_executable(user main.cc)
        target_link_libraries(user PRIVATE fluid2phi::phi fluid2phi::legacy fluid2phi::bridge)
    """)
    (tmp_path / "main.cc").write_text("""
        #include "fluid2phi/routing.h"
        #include "paddle/fluid/framework/ddim.h"
        int main() { return paddle::framework::product(paddle::framework::make_ddim({2, 3})); }
    """)
    without_cuda = "-DCMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit=ON"
    run("cmake", "-GNinja", "-Bbuild", f"-DCMAKE_PREFIX_PATH={prefix}", without_cuda, cwd=tmp_path)
    run("ninja", "-Cbuild", cwd=tmp_path)
    run(tmp_path / "build/user", status=6)


def test_doctor_names_what_is_missing(run, build, tmp_path):
    command = build / "bin/fluid2phi"
    assert "MISSING" not in run(command, "doctor")
    said = run(command, "doctor", "--python", "/bin/false", status=1, PATH=str(tmp_path))
    assert re.search(r"MISSING +Ninja +apt-get install ninja-build", said)
    assert re.search(r"absent +Paddle .*pip install", said)
    assert re.search(r"ok +Eigen", said)


@pytest.mark.parametrize("name", COMMANDS)
def test_each_subcommand_has_help_with_an_example(run, build, name):
    command = build / "bin/fluid2phi"
    assert f"Example:\n  fluid2phi {name}" in run(command, name, "--help")
    assert f"  fluid2phi {name}" in run(command, "--help")


def test_help_leaves_out_no_option(run, root, build):
    source = (root / "refactor_tools/cli/options.td").read_text()
    options = set(re.findall(r'(?:Valued|Switch)<"([a-z-]+)"', source))
    helps = "".join(run(build / "bin/fluid2phi", name, "--help") for name in COMMANDS)
    assert len(options) > 20
    assert {each for each in options if f"--{each}" not in helps} == set()
