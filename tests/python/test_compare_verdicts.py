import json
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "scripts/compare_verdicts.py"


def write_report(file, statuses, ran):
    operators = [
        {"name": f"op{index}", "backends": {"gpu": {"status": status, "ran": ran}}}
        for index, status in enumerate(statuses)
    ]
    file.write_text(json.dumps({"operators": operators}))
    return file


@pytest.mark.parametrize(
    ("real", "emulated", "status", "said"),
    [
        (["verified", "verified"], ["verified", "ported"], 0, "agree on 1 of the 1"),
        (["verified", "mismatch"], ["verified", "verified"], 1, "op1: mismatch on the GPU"),
        ([], ["verified"], 1, "agree on 0 of the 0"),
    ],
)
def test_only_opposite_verdicts_or_none_fail(tmp_path, real, emulated, status, said):
    reports = [
        write_report(tmp_path / "real.json", real, {}),
        write_report(tmp_path / "emulated.json", emulated, {"emulated": True}),
    ]
    done = subprocess.run(
        [sys.executable, SCRIPT, *reports], capture_output=True, text=True, check=False
    )
    assert (done.returncode, said in done.stdout) == (status, True)
