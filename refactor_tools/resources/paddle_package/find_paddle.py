"""Prints, as JSON, which Paddle this Python has. Fails if it has none."""

import importlib.metadata
import importlib.util
import json
import re
import runpy
import sys
from pathlib import Path


def installed() -> dict[str, str] | None:
    """Each kind of device has a distribution of its own, and all hold the package paddle."""
    found = {}
    for each in importlib.metadata.distributions():
        name = re.sub(r"[-_.]+", "-", each.metadata["Name"] or "").lower()
        if re.fullmatch(r"paddlepaddle(-.+)?", name) and name not in found:
            found[name] = each
    if not found:
        return None
    name = max(found)
    return {
        "distribution": name,
        "version": found[name].version,
        "folder": str(found[name].locate_file("paddle")),
        "cuda": "yes" if name.endswith("-gpu") else "",
    }


def built_from_source() -> dict[str, str] | None:
    spec = importlib.util.find_spec("paddle")
    if spec is None or spec.origin is None:
        return None
    folder = Path(spec.origin).parent
    version = runpy.run_path(str(folder / "version" / "__init__.py"))
    return {
        "distribution": "",
        "version": version["full_version"],
        "folder": str(folder),
        "cuda": "" if version["cuda_version"] == "False" else "yes",
    }


def main() -> None:
    paddle = installed() or built_from_source()
    if paddle is None:
        sys.exit("Paddle is not installed")
    print(json.dumps(paddle))


if __name__ == "__main__":
    main()
