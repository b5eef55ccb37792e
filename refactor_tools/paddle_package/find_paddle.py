"""Prints, as JSON, which Paddle this Python has. Fails if it has none."""

import importlib.metadata
import json
import sys


def main() -> None:
    for name in ("paddlepaddle-gpu", "paddlepaddle"):
        try:
            found = importlib.metadata.distribution(name)
        except importlib.metadata.PackageNotFoundError:
            continue
        paddle = {
            "distribution": name,
            "version": found.version,
            "folder": str(found.locate_file("paddle")),
            "cuda": "yes" if name.endswith("-gpu") else "",
        }
        print(json.dumps(paddle))
        return
    sys.exit("Paddle is not installed")


if __name__ == "__main__":
    main()
