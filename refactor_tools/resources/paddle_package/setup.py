"""Builds the operators against the installed Paddle: `pip install .`"""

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
        if paddle["cuda"] and nvcc:
            configure += ["-DWITH_GPU=ON", f"-DCMAKE_CUDA_COMPILER={nvcc}"]
            configure += [f"-DCMAKE_CUDA_ARCHITECTURES={os.environ.get('CUDAARCHS', 'all-major')}"]
        subprocess.run(configure, check=True)
        subprocess.run(["cmake", "--build", build], check=True)
        library = Path(self.get_ext_fullpath(ext.name))
        library.parent.mkdir(parents=True, exist_ok=True)
        for built in build.glob("lib*.so"):
            shutil.copy(built, library.parent)
        library.with_name("built_for.txt").write_text(paddle["version"])


paddle = installed_paddle()
# Asking for another distribution would have pip overwrite the Paddle that is there.
if paddle is None:
    needed = [DEFAULT_PADDLE]
else:
    needed = [f"{paddle['distribution']}=={paddle['version']}"] if paddle["distribution"] else []
WORK.mkdir(parents=True, exist_ok=True)
setup(
    name=NAME,
    version="0.1.0",
    python_requires=">=3.10",
    setup_requires=["cmake>=3.25", "ninja", *([] if paddle else [DEFAULT_PADDLE])],
    install_requires=needed,
    packages=[NAME],
    package_dir={NAME: "package/python"},
    ext_modules=[Extension(f"{NAME}.liboperators", sources=[])],
    cmdclass={"build_ext": BuildWithCMake},
    options={"build": {"build_base": str(WORK)}, "egg_info": {"egg_base": str(WORK)}},
)
