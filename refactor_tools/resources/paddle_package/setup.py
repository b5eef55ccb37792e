"""Builds the operators against the installed Paddle: `pip install .`"""

import importlib.util
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

NAME = "@PACKAGE@"
# Taken if no Paddle is installed.
DEFAULT_PADDLE = "paddlepaddle>=3.3,<3.4"
NVIDIA_PACKAGES = ["nvidia-cuda-cccl-cu12~=12.9.0", "nvidia-curand-cu12~=10.3.10"]
HERE = Path(__file__).resolve().parent
WORK = Path(".fluid2phi") / "pip"


def installed_paddle() -> dict[str, str] | None:
    """As package/find_paddle.py describes it."""
    # -E looks past the empty environment in which pip builds, at the one it installs into.
    for flags in (["-E"], []):
        found = subprocess.run(
            [sys.executable, *flags, HERE / "package" / "find_paddle.py"],
            capture_output=True,
            check=False,
        )
        if found.returncode == 0:
            return dict(json.loads(found.stdout))
    return None


def is_kernel(source: Path) -> bool:
    return any(map(source.is_relative_to, (HERE / "kernels", HERE / "package/hosted/units")))


def emulates_nvidias_libraries() -> bool:
    """Whether a kernel that may run on the emulated GPU needs the headers of Thrust or cuRAND."""
    folders = ["kernels", "package/hosted/originals", "package/hosted/supplied"]
    files = (each for folder in folders for each in (HERE / folder).rglob("*.*"))
    return (HERE / "package/hosted/emulated").exists() and any(
        word in each.read_bytes()
        for each in filter(Path.is_file, files)
        for word in (b"thrust", b"curand")
    )


def nvidias_headers() -> list[str]:
    spec = importlib.util.find_spec("nvidia")
    homes = spec.submodule_search_locations or [] if spec else []
    return [f"{home}/{name}/include" for home in homes for name in ("cuda_cccl", "curand")]


def build_emulated_kernels(build: Path) -> None:
    """An operator whose kernel fails to build raises an error when it is called."""
    for earlier in build.glob("libemulated_*.so"):
        earlier.unlink()
    subprocess.run(["cmake", "--build", build, "-t", "emulated", "--", "-k0"], check=False)


class BuildWithCMake(build_ext):
    def get_ext_filename(self, fullname: str) -> str:
        return os.path.join(*fullname.split(".")) + ".so"

    def build_extension(self, ext: Extension) -> None:
        paddle = installed_paddle()
        if paddle is None:
            sys.exit(f"{NAME} is built against Paddle. First run: pip install '{DEFAULT_PADDLE}'")
        nvcc = os.environ.get("CUDACXX") or shutil.which("nvcc")
        if paddle["cuda"] and not nvcc and any(map(is_kernel, HERE.rglob("*.cu"))):
            sys.exit(f"The CUDA kernels of {NAME} need nvcc: put it on the PATH, or set CUDACXX.")
        build = Path(self.build_temp) / "cmake"
        # It may have been made for another Paddle, or by a CMake that pip has since removed.
        (build / "CMakeCache.txt").unlink(missing_ok=True)
        configure = ["cmake", "-GNinja", "-S", str(HERE / "package"), "-B", str(build)]
        configure += [f"-DPADDLE_DIR={paddle['folder']}"]
        configure += [f"-DNVIDIA_HEADERS={';'.join(nvidias_headers())}"]
        if paddle["cuda"] and nvcc:
            configure += ["-DWITH_GPU=ON", f"-DCMAKE_CUDA_COMPILER={nvcc}"]
            configure += [f"-DCMAKE_CUDA_ARCHITECTURES={os.environ.get('CUDAARCHS', 'all-major')}"]
        subprocess.run(configure, check=True)
        subprocess.run(["cmake", "--build", build], check=True)
        build_emulated_kernels(build)
        library = Path(self.get_ext_fullpath(ext.name))
        library.parent.mkdir(parents=True, exist_ok=True)
        for earlier in library.parent.glob("lib*.so"):
            earlier.unlink()
        for built in build.glob("lib*.so"):
            shutil.copy(built, library.parent)
        library.with_name("built_for.txt").write_text(paddle["version"])


paddle = installed_paddle()
# Asking for another distribution would have pip overwrite the Paddle that is there.
if paddle is None:
    needed = [DEFAULT_PADDLE]
else:
    needed = [f"{paddle['distribution']}=={paddle['version']}"] if paddle["distribution"] else []
for_build = ["cmake>=3.25", "ninja", *([] if paddle else [DEFAULT_PADDLE])]
if not (paddle and paddle["cuda"]) and emulates_nvidias_libraries():
    for_build += NVIDIA_PACKAGES
WORK.mkdir(parents=True, exist_ok=True)
setup(
    name=NAME,
    version="0.1.0",
    python_requires=">=3.10",
    setup_requires=for_build,
    install_requires=needed,
    packages=[NAME],
    package_dir={NAME: "package/python"},
    ext_modules=[Extension(f"{NAME}.liboperators", sources=[])],
    cmdclass={"build_ext": BuildWithCMake},
    options={"build": {"build_base": str(WORK)}, "egg_info": {"egg_base": str(WORK)}},
)
