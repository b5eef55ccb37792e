"""Where the package keeps what an extension builds against."""

from pathlib import Path

from fluid2phi import _core

_ROOT = Path(_core.__file__).parent


def get_include() -> str:
    """The folder that holds paddle/extension.h."""
    return str(_ROOT / "include" / "fluid2phi")


def get_lib() -> str:
    """The folder that holds libfluid2phi_api.so and libfluid2phi_phi.so."""
    return str(_ROOT / "lib")


def get_cmake_dir() -> str:
    """The value for fluid2phi_DIR, with which find_package(fluid2phi) finds this package."""
    return str(_ROOT / "lib" / "cmake" / "fluid2phi")
