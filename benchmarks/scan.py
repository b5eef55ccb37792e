"""Times `fluid2phi scan` against clang-tidy, against itself, and on ten times the files.

benchmarks/scan.py [--files N]            on a generated tree
benchmarks/scan.py -I ROOT FILE.cc...     on files of your own, without the larger tree
"""

import argparse
import os
import shutil
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
JOBS = len(os.sched_getaffinity(0))


@dataclass
class Run:
    seconds: float
    # Of the largest process.
    megabytes: float


def generate(folder: Path, count: int) -> list[Path]:
    """Writes `count` operators with their gradients, all of which share one helper."""
    shutil.copytree(ROOT / "examples/math", folder / "math")
    for index in range(count):
        for suffix in (".h", ".cc"):
            text = (ROOT / f"examples/soft_clip_op{suffix}").read_text()
            text = text.replace("soft_clip", f"clip{index}").replace("SoftClip", f"Clip{index}")
            text = text.replace("#include <cmath>", '#include <cmath>\n#include "math/decay.h"')
            (folder / f"clip{index}_op{suffix}").write_text(text)
    return sorted(folder.rglob("*.cc"))


def scan(paths: list[Path], includes: list[str], cache: Path) -> Run:
    command = [ROOT / "build/bin/fluid2phi", "scan", "-j", str(JOBS), *paths, *includes]
    start = time.perf_counter()
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen(
            list(map(str, command)),
            env={**os.environ, "XDG_CACHE_HOME": str(cache)},
            stdout=log,
            stderr=log,
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if os.waitstatus_to_exitcode(status) not in (0, 1):
            log.seek(0)
            raise SystemExit(log.read())
    return Run(seconds, usage.ru_maxrss / 1000)


def clang_tidy(files: list[Path], includes: list[str]) -> float:
    flags = ["-std=gnu++17", "-w", "-DPADDLE_USE_OPENBLAS", "-isystem/usr/include/eigen3"]
    flags += [f"-I{ROOT}/legacy/include", f"-I{ROOT}/phi/include", *includes]

    def check(file: Path) -> None:
        command = ["clang-tidy-19", "-config={Checks: '-*,modernize-use-nullptr'}", str(file)]
        subprocess.run([*command, "--", *flags], capture_output=True, check=False)

    start = time.perf_counter()
    with ThreadPoolExecutor(JOBS) as pool:
        list(pool.map(check, files))
    return time.perf_counter() - start


def compare(paths: list[Path], files: list[Path], includes: list[str], cache: Path) -> Run:
    cold = scan(paths, includes, cache)
    again = scan(paths, includes, cache)
    tidy = clang_tidy(files, includes)
    print(f"{len(files)} source files, {JOBS} jobs")
    print(f"cold scan        {cold.seconds:7.2f} s")
    print(f"clang-tidy       {tidy:7.2f} s, {tidy / cold.seconds:.1f} times as long")
    print(f"unchanged rerun  {again.seconds:7.2f} s, {again.seconds / cold.seconds:.1%}")
    print(f"largest process  {cold.megabytes:7.0f} MB")
    return cold


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="*", type=Path)
    parser.add_argument("--files", type=int, default=50, help="operators to generate")
    parser.add_argument("-I", action="append", default=[], dest="includes")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        if options.sources:
            includes = [f"-I{each}" for each in options.includes]
            compare(options.sources, options.sources, includes, work / "cache")
            return
        small, large = work / "small", work / "large"
        cold = compare([small], generate(small, options.files), [f"-I{small}"], work / "cache")
        generate(large, 10 * options.files)
        tenfold = scan([large], [], work / "second cache")
        ratio = tenfold.seconds / cold.seconds
        print(f"ten times as many {tenfold.seconds:6.2f} s, {ratio:.1f} times as long")


if __name__ == "__main__":
    main()
