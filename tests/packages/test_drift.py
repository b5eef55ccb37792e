"""Our phi against the wheel's."""

import importlib.metadata
import sys


def test_enums_and_behaviours_agree(run, root, build, tmp_path):
    paddle = importlib.metadata.distribution("paddlepaddle").locate_file("paddle")

    def probe(name, include, libraries, first=""):
        library = tmp_path / f"{name}.so"
        source = root / "tests/packages/drift/probe.cc"
        flags = ["-std=c++17", "-w", "-shared", "-fPIC", "-I/usr/include/eigen3", f"-I{include}"]
        run("c++", *flags, source, *libraries, "-o", library)
        code = f"{first}import ctypes, sys; ctypes.CDLL(sys.argv[1]).Probe()"
        lines = run(sys.executable, "-c", code, library).splitlines()
        return [line for line in lines if line.startswith("probe: ")]

    ours = probe(
        "ours", root / "phi/include", [build / "lib/libfluid2phi_phi.so", f"-Wl,-rpath,{build}/lib"]
    )
    libraries = [paddle / "libs/libphi_core.so", paddle / "libs/libcommon.so"]
    theirs = probe("theirs", paddle / "include", libraries, "import paddle; ")
    assert len(ours) > 40
    # The one difference: we cut off, as Paddle 2.2 does, so that ports keep their bits.
    rounded = "probe: phi::dtype::bfloat16(0.1f).x = "
    assert [pair for pair in zip(ours, theirs, strict=True) if pair[0] != pair[1]] == [
        (f"{rounded}{0x3DCC}", f"{rounded}{0x3DCD}")
    ]
