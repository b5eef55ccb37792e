"""Runs the golden tests: each is a small input, with the expected output beside it.

    NAME.cc         the input. `//--- PATH` starts another file of the same test.
    NAME.expected   what the command reports and writes for it.

An input says how it is run in comments:

    // RUN: port . -o out --devices cpu     the arguments, after any VARIABLE=value
    // SHOW: infermeta/*                    files of the port to show, in place of the kernels

@DATA@ in the arguments is tests/data, for what is no text.
A NAME.json is a verdict of the checker, whose diagnostics are expected. Nothing is compiled.
"""

import argparse
import difflib
import fnmatch
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
KERNELS = ["kernels/cpu/*", "kernels/gpu/*", "kernels/impl/*", "kernels/funcs/*"]
# A port gets a copy of these, which says nothing about the test.
SUPPORT_HEADERS = {path.stem for path in ROOT.glob("refactor_tools/**/support/*.h.in")}


def directives(text, name):
    return re.findall(rf"^// {name}: (.*)$", text, re.MULTILINE)


def unpack(text, folder):
    first, *others = re.split(r"^//--- (.*)\n", text, flags=re.MULTILINE)
    # The comments at the top would count as a licence. Blank lines keep the line numbers.
    first = re.sub(r"\A(//.*\n)+", lambda top: "\n" * top[0].count("\n"), first)
    for name, content in [("demo_op.cc", first), *zip(others[::2], others[1::2], strict=True)]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content.replace("@FOLDER@", str(folder)))
    if '"demo.h"' in text:
        shutil.copy(HERE / "demo.h", folder)


def describe(report):
    for op in report["operators"]:
        backends = ", ".join(f"{name} {each['status']}" for name, each in op["backends"].items())
        yield f"{op['name']}: {op['status']}" + (f" ({backends})" if backends else "")
    for each in report["diagnostics"]:
        op = f"{each['operator']}: " if "operator" in each else ""
        where = f"{each['file']}:{each['line']}:{each['column']}"
        yield f"{where}: {each['severity']}: {op}{each['message']} [{each['id']}]"
        if "advice" in each:
            yield f"  what to do: {each['advice']}"
    for change in report.get("changes", []):
        yield change["diff"].rstrip("\n")


def ported_files(port, patterns):
    for path in sorted(port.rglob("*")):
        name = str(path.relative_to(port))
        is_shown = any(fnmatch.fnmatch(name, pattern) for pattern in patterns)
        if is_shown and path.is_file() and path.name not in SUPPORT_HEADERS:
            yield f"\n==> {name} <==\n{path.read_text().strip()}"


def run_command(line, folder, build):
    """Returns what the run reported."""
    words = [word.replace("@DATA@", f"{ROOT}/tests/data") for word in shlex.split(line)]
    variables = {"XDG_CACHE_HOME": f"{build}/golden_cache", "XDG_STATE_HOME": f"{folder}/.state"}
    while "=" in words[0]:
        variables.update([words.pop(0).split("=", 1)])
    report = folder / ".report.json"
    report.unlink(missing_ok=True)
    command = [build / "bin/fluid2phi", *words, "--report", report]
    done = subprocess.run(
        command, cwd=folder, env=os.environ | variables, capture_output=True, text=True
    )
    lines = describe(json.loads(report.read_text())) if report.exists() else [done.stderr.strip()]
    return [f"$ fluid2phi {line}", f"exit status {done.returncode}", *lines]


def output_of(test, build):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve() / "ops"
        folder.mkdir()
        if test.suffix == ".json":
            command = [build / "bin/fluid2phi-inspect", "verdict", test]
            report = subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE)
            lines = list(describe(json.loads(report.stdout)))
        else:
            text = test.read_text()
            unpack(text, folder)
            lines = [
                line for run in directives(text, "RUN") for line in run_command(run, folder, build)
            ]
            lines += ported_files(folder / "out", directives(text, "SHOW") or KERNELS)
        output = "\n".join(lines) + "\n"
        # Where CMake is installed, and its version, differ between machines.
        output = re.sub(r"CMake Error at \S+/(\w+\.cmake):\d+", r"CMake Error at \1", output)
        return output.replace(f"{folder}/", "").replace(f"{ROOT}/", "")


def check(test, build, update):
    """Returns how the output differs from what is expected."""
    actual = output_of(test, build)
    golden = test.with_suffix(".expected")
    if update:
        golden.write_text(actual)
    expected = golden.read_text() if golden.exists() else ""
    name = str(golden.relative_to(ROOT))
    diff = "".join(
        difflib.unified_diff(expected.splitlines(True), actual.splitlines(True), name, "actual")
    )
    if test.parent.name in ("diagnostics", "verdicts") and f"[{test.stem}]" not in actual:
        diff += f"{name}: the diagnostic [{test.stem}] is not given\n"
    return diff


def gaps(tests):
    """Every diagnostic and every pattern of the manual must have a test."""
    diagnostics = (ROOT / "docs/diagnostics.md").read_text()
    for name in re.findall(r"^\| `([a-z-]+)` \|", diagnostics, re.MULTILINE):
        if not any(test.stem == name for test in tests):
            yield f"the diagnostic {name} has no golden test\n"
    manual = (ROOT / "docs/porting.md").read_text()
    for row in re.findall(r"^\| (?!--- ).*\n(?!\| --- )", manual, re.MULTILINE):
        if "](../tests/golden/" not in row:
            yield f"docs/porting.md links no golden test from the row {row}"
    linked = {ROOT / path for path in re.findall(r"\]\(\.\./(tests/golden/\S+\.cc)\)", manual)}
    for test in sorted(linked - set(tests)):
        yield f"docs/porting.md links {test.name}, which does not exist\n"
    for test in tests:
        if test.parent.name == "patterns" and test not in linked:
            yield f"docs/porting.md does not link patterns/{test.name}\n"


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", help="only tests whose path has one of these in it")
    parser.add_argument("--update", action="store_true", help="writes the expected outputs anew")
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    options = parser.parse_args()

    tests = sorted([*HERE.glob("*/*.cc"), *HERE.glob("*/*.json")])
    failures = [] if options.names else list(gaps(tests))
    if options.names:
        tests = [test for test in tests if any(name in str(test) for name in options.names)]
    if not tests:
        sys.exit("no golden test has such a name")
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        diffs = pool.map(lambda test: check(test, options.build.resolve(), options.update), tests)
        failures += filter(None, diffs)
    print(*failures, sep="\n", end="")
    print(f"{len(tests)} golden tests, {len(failures)} failures")
    if failures:
        sys.exit("If the new output is right, `scripts/golden --update` records it.")


if __name__ == "__main__":
    main()
