"""Measures how many wrong edits of generated ports `fluid2phi verify` notices.

    benchmarks/mutation.py WORK FILE.cc... [--mutants 8] [--seeds 5] [--draw 1]

Each file is ported into a folder of its own under WORK, and is used if all its operators verify.
Its port is checked unedited with further seeds, and then with one edit at a time. The results
are in WORK/draw_N.json; the edits that survive have to be read, as some change nothing.
The cases of the first seed are exported to WORK/*_suite, for against_paddle.py.
"""

import argparse
import hashlib
import json
import os
import random
import subprocess
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from mutants import KINDS, Edit, edits

COMMAND = Path(__file__).resolve().parent.parent / "build/bin/fluid2phi"
Record = dict[str, Any]


class Port:
    def __init__(self, original: Path, work: Path) -> None:
        self.original = original
        self.folder = work / original.stem

    def run(self, *arguments: object) -> Record:
        report = Path(f"{self.folder}.json")
        command = [COMMAND, *map(str, arguments), "-j", "1", "--report", report]
        done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
        if done.returncode not in (0, 1):
            raise SystemExit(done.stderr)
        result: Record = json.loads(report.read_text())
        return result

    def statuses(self, *options: object) -> dict[str, str]:
        """Empty if the port does not build."""
        report = self.run("verify", self.folder, *options)
        if any(each["id"] == "build-failed" for each in report["diagnostics"]):
            return {}
        return {op["name"]: op["status"] for op in report["operators"]}

    def machine_code(self) -> str:
        library = self.folder / ".fluid2phi/cpu/build/libport.so"
        dump = ["objdump", "-s", "-j", ".text", "-j", ".rodata", str(library)]
        return hashlib.sha256(subprocess.check_output(dump)).hexdigest()

    def draws(self, draw: int) -> Iterator[tuple[Path, Edit]]:
        """A kind of edit at random, then a place for it."""
        files = sorted(self.folder.glob("kernels/**/*")) + sorted(self.folder.glob("infermeta/*"))
        places: dict[str, list[tuple[Path, Edit]]] = {kind: [] for kind in KINDS}
        for file in files:
            if file.suffix in (".cc", ".h"):
                for edit in edits(file.read_text("latin-1")):
                    places[edit.kind].append((file, edit))
        chance = random.Random(f"{self.folder.name} {draw}")
        while kinds := [kind for kind in KINDS if places[kind]]:
            pool = places[chance.choice(kinds)]
            yield pool.pop(chance.randrange(len(pool)))

    def try_edit(self, file: Path, edit: Edit, unedited_code: str) -> Record:
        source = file.read_bytes().decode("latin-1")
        file.write_bytes(edit.applied(source).encode("latin-1"))
        try:
            statuses = self.statuses().values()
        finally:
            file.write_bytes(source.encode("latin-1"))
        if not statuses:
            fate = "does not compile"
        elif "mismatch" in statuses:
            fate = "caught"
        elif set(statuses) != {"verified"}:
            fate = "unverified"
        else:
            fate = "same machine code" if self.machine_code() == unedited_code else "survived"
        line = source.count("\n", 0, edit.begin) + 1
        return {"fate": fate, "file": str(file), "line": line, **vars(edit)}


def measure(port: Port, options: argparse.Namespace) -> Record:
    if not port.folder.exists():
        port.run("port", port.original, "-o", port.folder)
    statuses = port.statuses("--export", f"{port.folder}_suite") if port.folder.exists() else {}
    result: Record = {"operators": [], "other_seeds": [], "mutants": []}
    if set(statuses.values()) != {"verified"}:
        print(port.original.name, "is left out:", statuses, flush=True)
        return result
    result["operators"] = list(statuses)
    for seed in range(2, options.seeds + 1):
        result["other_seeds"] += port.statuses("--seed", seed).values()
    unedited_code = port.machine_code()
    wanted = options.mutants
    for file, edit in port.draws(options.draw):
        if wanted == 0:
            break
        mutant = port.try_edit(file, edit, unedited_code)
        result["mutants"].append(mutant)
        wanted -= mutant["fate"] in ("caught", "unverified", "survived")
        print(json.dumps(mutant), flush=True)
    return result


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("work", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--mutants", type=int, default=8, help="that change the code, per file")
    parser.add_argument("--seeds", type=int, default=5, help="for the unedited ports")
    parser.add_argument("--draw", type=int, default=1, help="seeds the choice of edits")
    parser.add_argument("-j", type=int, default=len(os.sched_getaffinity(0)))
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(options.j) as pool:
        results = list(
            pool.map(lambda file: measure(Port(file, options.work), options), options.files)
        )
    total = {key: [each for result in results for each in result[key]] for key in results[0]}
    (options.work / f"draw_{options.draw}.json").write_text(json.dumps(total, indent=1))
    print(len(total["operators"]), "verified operators")
    print("unedited, with other seeds:", dict(Counter(total["other_seeds"])))
    for kind in KINDS:
        print(
            kind, dict(Counter(each["fate"] for each in total["mutants"] if each["kind"] == kind))
        )


if __name__ == "__main__":
    main()
