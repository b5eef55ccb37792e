"""Compares the reports of `verify --gpu real` and `--gpu emulated` on one port.

Fails if one finds a mismatch where the other verifies, or if no kernel has both verdicts.
"""

import argparse
import json
import sys
from pathlib import Path

VERDICTS = {"verified", "mismatch"}


def statuses(report: Path, emulated: bool) -> dict[str, str]:
    """Of the CUDA kernels that ran on that kind of GPU."""
    operators = json.loads(report.read_text())["operators"]
    kernels = {each["name"]: each["backends"].get("gpu", {}) for each in operators}
    return {
        name: kernel["status"]
        for name, kernel in kernels.items()
        if "ran" in kernel and kernel["ran"].get("emulated", False) == emulated
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("real", type=Path)
    parser.add_argument("emulated", type=Path)
    reports = parser.parse_args()
    real, emulated = statuses(reports.real, False), statuses(reports.emulated, True)
    pairs = {
        name: (real.get(name, "not run"), emulated.get(name, "not run"))
        for name in sorted(real | emulated)
    }
    for name, (on_gpu, on_emulator) in pairs.items():
        if on_gpu != on_emulator:
            print(f"{name}: {on_gpu} on the GPU, {on_emulator} on the emulated one")
    judged = [set(pair) for pair in pairs.values() if set(pair) <= VERDICTS]
    agreeing = sum(len(pair) == 1 for pair in judged)
    print(f"The verdicts agree on {agreeing} of the {len(judged)} kernels that have both.")
    sys.exit(0 if 0 < agreeing == len(judged) else 1)


if __name__ == "__main__":
    main()
