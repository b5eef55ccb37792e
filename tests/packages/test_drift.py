"""Our phi against the wheel's."""

import importlib.metadata
import sys


def test_enums_and_behaviours_agree(run, root, build, tmp_path):
    paddle = importlib.metadata.distribution("paddlepaddle").locate_file("paddle")

    def probe(name, includes, libraries, first=""):
        library = tmp_path / f"{name}.so"
        source = root / "tests/packages/drift/probe.cc"
        flags = ["-std=c++17", "-w", "-shared", "-fPIC", "-I/usr/include/eigen3"]
        flags += [f"-I{each}" for each in includes]
        run("c++", *flags, source, *libraries, "-o", library)
        code = f"{first}import ctypes, sys; ctypes.CDLL(sys.argv[1]).Probe()"
        lines = run(sys.executable, "-c", code, library).splitlines()
        return [line for line in lines if line.startswith("probe: ")]

    ours = probe(
        "ours",
        [root / "phi/include"],
        [build / "lib/libfluid2phi_phi.so", f"-Wl,-rpath,{build}/lib"],
    )
    libraries = [paddle / "libs/libphi_core.so", paddle / "libs/libcommon.so"]
    includes = [root / "refactor_tools/resources/paddle_package/include", paddle / "include"]
    theirs = probe("theirs", includes, libraries, "import paddle; ")
    assert len(ours) > 200
    assert ours == theirs
