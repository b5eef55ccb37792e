import ast
import re
from pathlib import Path

import fluid2phi
from fluid2phi import _core


def test_the_installed_stubs_name_all_that_the_module_has():
    package = Path(fluid2phi.__file__).parent
    assert (package / "py.typed").exists()
    stubs = ast.parse((package / "_core.pyi").read_text())

    def public(names):
        return {name for name in names if not name.startswith("_")}

    def declared(node):
        return {
            getattr(each, "name", None) or ast.unparse(each.target)
            for each in node.body
            if isinstance(each, ast.FunctionDef | ast.ClassDef | ast.AnnAssign)
        }

    assert public(declared(stubs)) == public(dir(_core))
    assert public(dir(_core)) <= set(fluid2phi.__all__)
    for node in stubs.body:
        if isinstance(node, ast.ClassDef):
            members = dir(getattr(_core, node.name))
            assert public(declared(node)) == public(members)
            assert declared(node) <= set(members)


def test_the_manuals_examples_run(root, python):
    for page in ("docs/guide-fork.md", "docs/python.md"):
        examples = [
            text
            for text in re.findall(r"```python\n(.*?)```", (root / page).read_text(), re.DOTALL)
            if "assert" in text
        ]
        assert examples
        assert python("\n".join([*examples, "print('ran')"])) == "ran"
