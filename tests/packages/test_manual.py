"""Runs the examples of the READMEs and the guides, and checks the manual's links.

A page's blocks run in order, in one folder that has a copy of examples/ and tests/data/manual/.

- In a `console` block, each line that starts with `$ ` is a shell command, and the lines below it
  are its output. A command that fails must be followed by `$ echo $?`.
- A `python` block is a program. It must print the `text` block that follows it, or else nothing.
- Other blocks, such as `sh`, are not run.

In the expected output, `...` matches any text within a line, and on a line of its own any number
of lines. Progress lines and spaces at the end of a line are ignored.
"""

import itertools
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from conftest import BUILD, ROOT

READMES = sorted(ROOT.glob("README*.md"))
DOCS = sorted(ROOT.glob("docs/*.md"))
GUIDES = [page for page in DOCS if page.name.startswith("guide-")]

FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
PROGRESS = re.compile(r"[a-z ]+ \[\d+/\d+\]")


def name_of(page):
    return page.name


def matches(expected, output):
    pattern = "".join(
        r"(?:.*\n)*?" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + "\n"
        for line in expected.splitlines()
    )
    lines = [line.rstrip() for line in output.splitlines() if not PROGRESS.match(line)]
    return re.fullmatch(pattern, "".join(line + "\n" for line in lines)) is not None


def execute(command, folder, stderr):
    prefix = str(folder / "installed")
    path = [BUILD / "bin", Path(sys.executable).parent, os.environ["PATH"]]
    environment = {
        "PATH": os.pathsep.join(map(str, path)),
        # What a page installs stays out of the Python that runs the other tests.
        "PIP_PREFIX": prefix,
        "PIP_NO_DEPS": "1",
        "PYTHONPATH": sysconfig.get_path("platlib", vars={"platbase": prefix}),
        "FLUID2PHI_COMMAND": str(BUILD / "bin/fluid2phi"),
        "FLUID2PHI_PYTHON": sys.executable,
        # The pages show a machine without a GPU, and `ls` must sort as they do.
        "CUDA_VISIBLE_DEVICES": "",
        "LC_ALL": "C.UTF-8",
    }
    return subprocess.run(
        command,
        cwd=folder,
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=stderr,
        text=True,
        errors="replace",
        check=False,
        timeout=1200,
    )


def check_console(block, folder):
    before, *steps = re.split(r"^\$ ", block, flags=re.MULTILINE)
    assert not before, f"a console block must start with a command:\n{block}"
    status = 0
    for step, following in itertools.pairwise([*steps, ""]):
        command, _, expected = step.partition("\n")
        done = execute(["bash", "-c", f"(exit {status}); {command}"], folder, subprocess.STDOUT)
        status = done.returncode
        failure = f"$ {command}\nended with {status}, and printed:\n{done.stdout}"
        assert matches(expected, done.stdout), f"{failure}\nThe page has:\n{expected}"
        assert status == 0 or following.startswith("echo $?\n"), failure


def check_python(program, expected, folder):
    # Paddle logs to stderr, so only stdout is compared.
    done = execute([sys.executable, "-c", program], folder, subprocess.PIPE)
    failure = f"{program}\nprinted:\n{done.stdout}{done.stderr}"
    assert done.returncode == 0, failure
    assert matches(expected, done.stdout), f"{failure}\nThe page has:\n{expected}"


def check_examples(text, folder):
    blocks = FENCED.findall(text)
    assert any(kind == "console" and block for kind, block in blocks), "the page has no command"
    for (kind, block), (next_kind, next_block) in itertools.pairwise([*blocks, ("", "")]):
        if kind == "console":
            check_console(block, folder)
        elif kind == "python":
            check_python(block, next_block if next_kind == "text" else "", folder)


@pytest.mark.parametrize("page", READMES + GUIDES, ids=name_of)
def test_the_examples_print_what_the_page_shows(page, tmp_path):
    for folder in ("examples", "tests/data/manual"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    check_examples(page.read_text("utf-8"), tmp_path)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("```sh\ntrue\n```", "has no command"),
        ("```console\necho a\n```", "must start with a command"),
        ("```console\n$ echo a\nb\n```", "The page has"),
        ("```console\n$ echo a; echo b\na\n```", "The page has"),
        ("```console\n$ echo a; echo b\na...b\n```", "The page has"),
        ("```console\n$ false\n```", "ended with 1"),
        ("```console\n$ false\n$ echo $?\n2\n```", "The page has"),
        ("```console\n$ true\n```\n```python\nprint(1)\n```\n```text\n2\n```", "The page has"),
        ("```console\n$ true\n```\n```python\n1 / 0\n```", "ZeroDivisionError"),
    ],
)
def test_a_wrong_page_fails(text, complaint, tmp_path):
    with pytest.raises(AssertionError, match=complaint):
        check_examples(text, tmp_path)


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def anchors(page):
    """The names that GitHub gives to the page's headings."""
    found = set()
    for heading in re.findall(r"^#+ (.*)", prose(page), re.MULTILINE):
        name = re.sub(r"\]\(.*?\)|[^\w\- ]", "", heading.strip().lower()).replace(" ", "-")
        numbered = itertools.chain([name], (f"{name}-{n}" for n in itertools.count(1)))
        found.add(next(each for each in numbered if each not in found))
    return found


@pytest.mark.parametrize("page", [*READMES, ROOT / "CHANGELOG.md", *DOCS], ids=name_of)
def test_links_resolve(page):
    def resolves(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors(target))

    # C++ such as `[&](int i)` looks like a link.
    without_code = re.sub(r"`[^`\n]*`", "", prose(page))
    links = re.findall(r"\]\(([^)\s]+)\)", without_code)
    assert [link for link in links if "://" not in link and not resolves(link)] == []


def test_the_manual_stays_short():
    assert GUIDES
    assert len(DOCS) < 20
