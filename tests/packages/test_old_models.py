"""Saved models of fluid's, and custom operators of Paddle 2.1."""

import shutil
import sys
import textwrap

import pytest

PYTHON = ("--python", sys.executable)


@pytest.fixture(scope="module")
def program(root, run, tmp_path_factory):
    def call(code, cwd, *paths):
        script = tmp_path_factory.mktemp("script") / "script.py"
        script.write_text("import numpy as np, paddle, fluid_models\n" + textwrap.dedent(code))
        path = ":".join(map(str, [root / "tests/packages", *paths]))
        return run(sys.executable, "-B", script, cwd=cwd, PYTHONPATH=path)

    return call


@pytest.fixture(scope="module")
def models(program, tmp_path_factory):
    folder = tmp_path_factory.mktemp("old models")
    program(
        """
        fluid_models.write("one", combined=True)
        fluid_models.write("many", combined=False)
        fluid_models.write("other", combined=True, last="unheard_of")
        """,
        folder,
    )
    return folder


def test_scan_lists_what_paddle_lacks_and_where_its_source_is(fluid2phi, root, models):
    sources = root / "tests/data/hosting"
    report = fluid2phi("scan", "--model", models / "other", sources, *PYTHON, status=1)
    lacking = {each["name"] for each in report.json["model_operators"] if each["lacking"]}
    assert lacking == {"bend", "unheard_of"}
    assert {"name": "mul", "uses": 1, "lacking": False} in report.json["model_operators"]
    assert report.statuses == {"bend": "hosted", "bend_grad": "hosted", "unheard_of": "refused"}
    assert report.operators["bend"]["file"].endswith("unportable_op.cc")
    assert "none of the given paths" in report.message("unheard_of", "model-needs")

    alone = fluid2phi("scan", "--model", models / "many/__model__", *PYTHON, status=1)
    assert alone.statuses.keys() == {"bend", "cube"}


def test_port_packs_just_those_and_converts_the_model(fluid2phi, root, models, program, tmp_path):
    before = {file: file.read_bytes() for file in (models / "many").iterdir()}
    folder = tmp_path / "old_ops"
    arguments = ["port", root / "tests/data/hosting", "--model", models / "many", "-o", folder]
    report = fluid2phi(*arguments, "--target", "paddle", *PYTHON)
    assert {name.split("_")[0] for name in report.statuses} == {"bend", "cube"}
    assert before == {file: file.read_bytes() for file in (models / "many").iterdir()}
    program(
        """
        import old_ops

        x = np.array([[1, 2], [-3, 0.5]], "float32")
        y = paddle.jit.load("old_ops/model/model")(paddle.to_tensor(x))
        np.testing.assert_allclose(y.numpy(), fluid_models.expected(x), rtol=1e-5)
        """,
        tmp_path,
        *folder.glob(".fluid2phi/**/site"),
    )
    assert fluid2phi(*arguments, *PYTHON).statuses == report.statuses


@pytest.mark.parametrize(
    ("file", "damage", "cause"),
    [
        ("one/m.pdmodel", lambda data: data[: len(data) // 2], "damaged or truncated"),
        ("one/m.pdmodel", lambda data: b"", "is empty"),
        ("one/m.pdiparams", lambda data: data[:-1], "truncated at parameter weights"),
        ("one/m.pdiparams", lambda data: data + data, "more than its parameters"),
        ("many/bias", lambda data: data[:10], "truncated at parameter bias"),
        ("many/bias", None, "lacks parameter bias"),
    ],
)
def test_a_damaged_model_is_named(run, build, models, tmp_path, file, damage, cause):
    copy = shutil.copytree(models, tmp_path / "copy") / file
    if damage is None:
        copy.unlink()
    else:
        copy.write_bytes(damage(copy.read_bytes()))
    command = [build / "bin/fluid2phi", "scan", "--model", copy.parent, *PYTHON]
    assert cause in run(*command, status=2)


def test_a_custom_operator_of_paddle_2_1_runs_after_rewrite(fluid2phi, root, program, tmp_path):
    sources = shutil.copytree(root / "tests/data/extension", tmp_path / "ops")
    fluid2phi("rewrite", sources, "--write", *PYTHON)
    text = (sources / "steps_op.cc").read_text()
    assert "auto doubled = paddle::empty(x.shape(), x.dtype(), x.place());\n  PD_DISPATCH" in text
    assert "PlaceType" not in text
    # Those of Count(), whose tensor is its caller's.
    assert (text.count("reshape"), text.count("mutable_data")) == (1, 1)
    fluid2phi("rewrite", sources, "--check", *PYTHON)
    program(
        """
        from paddle.utils.cpp_extension import load

        steps = load("steps_op", ["ops/steps_op.cc"], ["-O0"], build_directory=".").steps
        for dtype in ("float32", "float64"):
            results = steps(paddle.to_tensor([[1.5, -2]], dtype))
            assert [each.tolist() for each in results] == [[[3, -4]], [0, 1], [[1, 1]], [2]]
            assert results[0].dtype == getattr(paddle, dtype)
        """,
        tmp_path,
    )
