"""Compiles both sides of each row of fluid_api.yaml, and compares docs/api.md with the table.

A row's `from` is compiled against legacy/. Its `to` is compiled, with the row's own headers,
against phi/ and the installed Paddle. A call is compiled with the operands of its `example`.
"""

import argparse
import collections
import importlib.metadata
import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
RESOURCES = ROOT / "refactor_tools/resources"
PAGE = ROOT / "docs/api.md"
PADDLE = importlib.metadata.distribution("paddlepaddle").locate_file("paddle/include")
COMPILER = ["clang++-19", "-fsyntax-only", "-w", "-ferror-limit=0", "-I/usr/include/eigen3"]
# For __if_not_exists, which tests a name whatever it stands for.
COMPILER += ["-fms-extensions"]
# Most of the time would go into templates that no row uses.
COMPILER += ["-fdelayed-template-parsing"]
CUDA = ["-xcuda", "--cuda-host-only", "-nocudainc", "-nocudalib", "-nobuiltininc"]
CUDA += ["-idirafter", "/usr/lib/llvm-19/lib/clang/19/include", "-DPADDLE_WITH_CUDA"]
CUDA += [f"-I{RESOURCES}/cuda_stubs"]
RUNTIME = ["-include", "math.h", "-include", "cuda_runtime.h"]
FLAGS = {
    "fluid": [*CUDA, "-DFLUID", f"-I{ROOT}/legacy/include", f"-I{ROOT}/phi/include"],
    "phi": [f"-I{ROOT}/phi/include"],
    "phi with CUDA": [*CUDA, *RUNTIME, f"-I{ROOT}/phi/include"],
    "Paddle": [
        "-DPADDLE_USE_OPENBLAS",
        f"-I{RESOURCES}/paddle_package/include",
        f"-I{PADDLE}",
        f"-I{PADDLE}/third_party",
    ],
}
OPERANDS = f'"{HERE}/operands.h.in"'
# Rules in C++ whose `from` the user's own code declares, and those whose `to` is no name of phi's.
OF_THE_USER = ("kFlag", "kInferMeta")
WITHOUT_A_NAME = ("kFlag", "kPort", "kOnDemand", "kAllocation")
# The last is slow, and shows what only nvcc sees.
VIEWS_OF_FLUID = [
    RUNTIME,
    [*RUNTIME, "-DFLUID2PHI_DIALECT_1_8"],
    [*RUNTIME, "-DFLUID2PHI_DIALECT_HYBRID"],
    ["-include", "prelude.h"],
]
Probe = collections.namedtuple("Probe", "side includes code")


def declared(name):
    if re.fullmatch(r"[A-Z][A-Z_]+", name):
        return f"#ifndef {name}\n#error no macro {name}\n#endif"
    return f'__if_not_exists({name}) {{ static_assert(false, "no {name}"); }}'


def operands_of(row):
    """The example's template arguments, if it starts with some, and its other entries."""
    first, *rest = row["example"] or [""]
    return (first, rest) if first.startswith("<") else ("", row["example"])


def compiled(template, row):
    """A call's template with the operands of the example, of which the first may be an object."""
    types, operands = operands_of(row)
    arguments = operands[len(operands) - row["arguments"] :]
    words = dict.fromkeys(["this", "object", "self"], "".join(operands[:1]))
    words |= {"types": types, "copy_context": "cpu", "all": ", ".join(arguments)}
    words |= {str(index): each for index, each in enumerate(arguments)}
    expression = re.sub(r"\$(\w+)", lambda word: words[word[1]], template)
    return f"using namespace operands; void Probe() {{ {expression}; }}"


def with_members(name, row):
    """The example of a class template is its argument."""
    arguments = "".join(f"<{each}>" for each in row["example"])
    return "\n".join(map(declared, [name, *(f"{name}{arguments}::{m}" for m in row["members"])]))


def fluid_probes(row, headers):
    name = row["from"]
    word = name.rpartition("::")[2]
    if row["kind"] == "kHeader":
        return [Probe("fluid", [f'"{name}"'], "")]
    if row["by"] in OF_THE_USER or name.startswith("paddle::operators::"):
        return []
    includes = [f'"{path}"' for path, words in headers.items() if word in words]
    is_plain_macro = name.isupper() and row["arguments"] == 0
    if row["arguments"] < 0 or is_plain_macro:
        return [Probe("fluid", includes, with_members(name, row))]
    callee = f"$this.{word}" if len(operands_of(row)[1]) > row["arguments"] else name
    return [Probe("fluid", [OPERANDS, *includes], compiled(callee + "$types($all)", row))]


def phi_probes(row, rows):
    """Yields the includes and the code for each thing that the row may become."""
    owner = rows.get(row["from"].rpartition("::")[0])
    if row["port"]["to"]:
        include = row["port"]["include"]
        yield [include if include[0] == "<" else f'"{include}"'], declared(row["port"]["to"])
    if row["by"] in WITHOUT_A_NAME or row["refusal"] or row["from"] == "InferMeta":
        return
    if row["kind"] == "kHeader":
        yield [f'"{row["to"]}"'], ""
    elif row["arguments"] >= 0:
        for template in filter(None, [row["to"], row["negated"]]):
            yield [OPERANDS, *row["includes"]], compiled(template, row)
    elif owner and not row["includes"]:
        yield owner["includes"], declared(f"{owner['to']}::{row['to']}")
    else:
        yield row["includes"], with_members(row["to"], row)


def probes_of(row, rows, headers):
    yield from fluid_probes(row, headers)
    for includes, code in phi_probes(row, rows):
        # The Paddle of the tests has no CUDA, and phi/ lacks the helpers that a tree has itself.
        if re.search("gpu|cuda", " ".join([*includes, *row["example"]])):
            yield Probe("phi with CUDA", includes, code)
            continue
        if row["by"] != "kInferMeta" and not row["from"].startswith("paddle::operators::"):
            yield Probe("phi", includes, code)
        yield Probe("Paddle", includes, code)


def errors_of(side, includes, pieces, folder):
    """Compiles the pieces as one file. An error is reported under the name of its row."""
    lines = [f"#include {each}" for each in includes]
    for index, (name, code) in enumerate(pieces):
        lines += [f'#line 1 "{name}"', f"namespace port::row{index} {{", code, "}"]
    errors = None
    # A name of fluid's need only be in one view.
    for view in VIEWS_OF_FLUID if side == "fluid" else [[]]:
        command = [*COMPILER, "-std=gnu++17", "-xc++", *FLAGS[side], *view, f"-I{folder}", "-"]
        done = subprocess.run(command, input="\n".join(lines), capture_output=True, text=True)
        found = dict(
            re.findall(r"^(\S+?):\d+:\d+: (?:fatal )?error: (.*)", done.stderr, re.MULTILINE)
        )
        if done.returncode != 0 and not found:
            sys.exit(done.stderr)
        errors = (
            found if errors is None else {name: errors[name] for name in errors if name in found}
        )
        if not errors:
            break
    return [f"{name}, against {side}: {message}" for name, message in errors.items()]


def compile_rows(chosen, table):
    rows = {row["from"]: row for row in table if row["kind"] == "kRename"}
    legacy = ROOT / "legacy/include"
    headers = {
        path.relative_to(legacy): set(re.findall(r"\w+", path.read_text()))
        for path in sorted([*legacy.glob("paddle/fluid/**/*.h"), *legacy.glob("fluid2phi/*.h")])
    }
    files = collections.defaultdict(list)
    fluid_includes = {}
    for row in chosen:
        for side, includes, code in probes_of(row, rows, headers):
            if side == "fluid":
                fluid_includes |= dict.fromkeys(includes)
            files[side, () if side == "fluid" else tuple(includes)].append((row["from"], code))
    with tempfile.TemporaryDirectory() as folder:
        support = Path(folder, "kernels/funcs")
        support.mkdir(parents=True)
        for path in RESOURCES.glob("support/*.h.in"):
            (support / path.stem).write_text(path.read_text().replace("@NAMESPACE@", "port"))
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            jobs = [
                pool.submit(
                    errors_of, side, fluid_includes if side == "fluid" else includes, pieces, folder
                )
                for (side, includes), pieces in files.items()
            ]
        return [error for job in jobs for error in job.result()]


def cell(row, reader):
    if row["only"] not in ("kBoth", reader):
        return ""
    if row["refusal"]:
        return "refused"
    if reader == "kPort" and row["port"]["to"]:
        return f"`{row['port']['to']}`"
    if row["by"] == "kPort":
        return "needs a port" if reader == "kRewrite" else ""
    members = ", ".join(f"`{each}`" for each in row["members"] if reader == "kPort")
    return f"`{row['to']}`" + (f", with {members}" if members else "")


def page_of(table):
    text = PAGE.read_text()
    lines = [text[: text.index("| fluid |")] + "| fluid | in a port | in a rewrite |"]
    lines.append("| --- | --- | --- |")
    for row in sorted(table, key=lambda row: row["from"].removeprefix("paddle::").lower()):
        if row["kind"] == "kHeader":
            continue
        name = row["from"].removeprefix("paddle::")
        if row["arguments"] >= 0:
            name += f"({', '.join(f'${index}' for index in range(row['arguments']))})"
        condition = re.sub("(?=[A-Z])", " ", row["when"][1:]).strip().lower()
        condition = "" if condition == "always" else f" ({condition})"
        port, rewrite = cell(row, "kPort"), cell(row, "kRewrite")
        lines.append(f"| `{name}`{condition} | {port} | {'same' if port == rewrite else rewrite} |")
    return "\n".join(lines) + "\n"


def read_table(build):
    command = [build / "bin/fluid2phi-inspect", "rows"]
    rows = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    # The tool leaves out what is empty or zero.
    empty = {"to": "", "negated": "", "refusal": "", "arguments": 0}
    empty |= {"includes": [], "members": [], "example": [], "port": {"to": ""}}
    return [empty | row for row in rows]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only rows whose `from` ends in one of these")
    parser.add_argument("--update", action="store_true", help="writes docs/api.md anew")
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    options = parser.parse_args()

    table = read_table(options.build)
    chosen = [row for row in table if row["from"].endswith(tuple(options.names) or "")]
    if not chosen:
        sys.exit("no row has such a name")
    failures = [
        f"{row['from']}: a call needs an `example` with its operands"
        for row in chosen
        if len(row["example"]) < row["arguments"]
    ] or compile_rows(chosen, table)
    if options.update:
        PAGE.write_text(page_of(table))
    if PAGE.read_text() != page_of(table):
        failures.append("docs/api.md is not the table; `scripts/rows --update` writes it anew")
    print(*failures, f"{len(chosen)} rows, {len(failures)} failures", sep="\n")
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
