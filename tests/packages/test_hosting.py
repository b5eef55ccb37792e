"""Originals that run inside Paddle 3, and gradients and outputs of every kind."""

import sys
import textwrap

import pytest
from conftest import IN_PADDLE, edited

HOSTED = {"bend", "bend_grad", "count", "draw", "add_one", "add_two", "tracked", "tracked_grad"}
WITHOUT_EVIDENCE = {"addresses", "rows_of"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("with space") / "ops"


@pytest.fixture(scope="module")
def report(fluid2phi, root, folder):
    arguments = ["-o", folder, "--target", "paddle", "--host", "all", "--verify", *IN_PADDLE]
    return fluid2phi("port", root / "tests/data/hosting", *arguments, status=1)


@pytest.fixture(scope="module")
def program(report, folder, root, run, tmp_path_factory):
    """Runs Python code with the package that `verify` built. Returns what it printed."""
    (built,) = folder.glob(".fluid2phi/**/site")

    def call(code, **environment):
        script = tmp_path_factory.mktemp("script") / "script.py"
        prelude = "import numpy as np, paddle, pytest, ops\nfrom paddle import to_tensor as t\n"
        script.write_text(prelude + textwrap.dedent(code))
        path = f"{built}:{root / 'tests/packages'}"
        return run(sys.executable, "-B", script, cwd=script.parent, PYTHONPATH=path, **environment)

    return call


def test_what_is_not_ported_is_hosted_and_checked(report):
    others = {name: status for name, status in report.statuses.items() if status != "verified"}
    assert others == dict.fromkeys(HOSTED | WITHOUT_EVIDENCE | {"halve"}, "hosted")
    assert {"cube_grad_grad", "multiples_grad"} < report.statuses.keys()
    for name in HOSTED:
        evidence = report.operators[name]["backends"]["cpu"]
        assert (evidence["lacking"], evidence["cases"] >= 60) == ([], True)
    errors = {
        each["operator"] for each in report.json["diagnostics"] if each["severity"] == "error"
    }
    assert errors == WITHOUT_EVIDENCE


def test_a_hosted_cuda_kernel_runs_on_the_emulated_gpu(report, program):
    evidence = report.operators["halve"]["backends"]["gpu"]
    assert (evidence["lacking"], evidence["ran"]["emulated"]) == ([], True)
    program("assert ops.halve(t([1.0, -3.0]), gain=4.0).tolist() == [2.0, -6.0]")


def test_scan_tells_beforehand(fluid2phi, root, report):
    sources = root / "tests/data/hosting"
    ported = {name: each.replace("verified", "ported") for name, each in report.statuses.items()}
    assert fluid2phi("scan", sources, "--target", "paddle").statuses == ported
    on_cpu = fluid2phi("scan", sources, "--target", "paddle", "--devices", "cpu")
    assert on_cpu.statuses.keys() == ported.keys() - {"halve"}
    never = fluid2phi("scan", sources, "--target", "paddle", "--host", "never", status=1)
    assert never.statuses == {
        name: each.replace("hosted", "refused") for name, each in ported.items()
    }
    assert "is not hosted" in never.message("squared", "no-paddle-gradient")


def test_an_operator_brings_those_that_its_gradient_is_made_of(fluid2phi, root):
    chosen = fluid2phi("scan", root / "tests/data/hosting", "--target=paddle", "--op=squared")
    assert chosen.statuses == {"squared": "ported", "amplify": "ported"}


def test_the_originals_export_one_symbol_and_take_none_of_paddles(report, folder, run):
    libraries = sorted(folder.glob(".fluid2phi/**/site/ops/libhosted*.so"))
    assert len(libraries) == 2
    for library in libraries:
        assert run("nm", "-D", "--defined-only", "-j", library).split() == ["StartHostedRuntime"]
        taken = run("nm", "-DC", "--undefined-only", library)
        assert not any(name in taken for name in ("paddle::", "phi::", "common::"))


def test_an_original_runs_on_paddles_memory_and_random_numbers(program):
    program("""
        x = t([1.0, 2.0, 3.0])[1:]
        found = ops.addresses(x)
        assert found.tolist() == [x.data_ptr(), found.data_ptr()]
        assert (ops.add_one(x).tolist(), ops.add_two(x).tolist()) == ([3, 4], [4, 5])

        def digits(seed):
            paddle.seed(seed)
            return [ops.draw(paddle.zeros([20])).tolist() for _ in range(2)]

        first, second = digits(1)
        assert first != second and max(first + second) == 9
        assert digits(1) == [first, second] != digits(2)

        @paddle.jit.to_static(full_graph=True)
        def drawn(x):
            return ops.draw(x, base=1) + 1

        assert (drawn(x).dtype, drawn(x).tolist()) == (paddle.int64, [1, 1])
        with pytest.raises(IndexError, match="The gain is too low"):
            ops.bend(x, gain=-200)
        with pytest.raises(IndexError, match="base is too small"):
            ops.draw(x, base=0)

        table = paddle.nn.Embedding(9, 2, sparse=True)
        table(t([7, 2])).sum().backward()
        assert ops.rows_of(table.weight.grad).tolist() == [7, 2]
    """)


def test_a_program_is_told_a_type_that_no_code_shows(program):
    program("""
        def counted(**keywords):
            def function(x):
                return ops.count(x, **keywords) + 1

            return paddle.jit.to_static(function, full_graph=True)(paddle.zeros([5]))

        with pytest.raises(ValueError, match='output_dtypes={"out": "int64"}'):
            counted()
        for dtype in ("int64", paddle.int64):
            result = counted(output_dtypes={"out": dtype})
            assert (result.dtype, result.tolist()) == (paddle.int64, [6])
        with pytest.raises(TypeError, match="no output 'sum'"):
            counted(output_dtypes={"sum": "int64"})
    """)


def test_the_list_that_each_eager_custom_call_copies_stays_short(program):
    program("""
        x = t([1.0], stop_gradient=False)
        ops.cube(x).backward()
        for name in ("cube", "ops__cube_op_static"):
            assert name in paddle.base.core.get_all_op_names()
            with pytest.raises(Exception, match="Eager OpMetaInfoMap"):
                paddle._C_ops._run_custom_op(name, x, 1.0)
    """)


def test_a_model_trains_through_an_original(program):
    program("""
        def losses(prepare):
            paddle.seed(1)
            x = paddle.randn([64, 3])
            y = ops.bend(x[:, :1] - 2 * x[:, 1:2], gain=2.0)
            layer = paddle.nn.Linear(3, 1)
            optimizer = paddle.optimizer.Adam(0.1, parameters=layer.parameters())

            def model(x):
                return ops.bend(layer(x), gain=2.0)

            model = prepare(model)
            for _ in range(80):
                loss = ((model(x) - y) ** 2).mean()
                loss.backward()
                optimizer.step()
                optimizer.clear_grad()
                yield float(loss)

        eager = list(losses(lambda model: model))
        assert eager[-1] < eager[0] / 100, eager
        for full_graph in (True, False):
            static = losses(lambda model: paddle.jit.to_static(model, full_graph=full_graph))
            np.testing.assert_allclose(list(static), eager, rtol=1e-2, atol=1e-6)
    """)


def test_a_model_trains_with_a_gradient_penalty(program):
    program("""
        def losses(cube, prepare=lambda function: function):
            paddle.seed(1)
            x = paddle.randn([32, 3])
            x.stop_gradient = False
            layer = paddle.nn.Linear(3, 4)
            optimizer = paddle.optimizer.Adam(0.02, parameters=layer.parameters())

            def penalized(x):
                score = cube(layer(x))
                (slope,) = paddle.grad(score.sum(), x, create_graph=True)
                return (slope * slope).mean() + (score * score).mean()

            penalized = prepare(penalized)
            for _ in range(30):
                loss = penalized(x)
                loss.backward()
                optimizer.step()
                optimizer.clear_grad()
                yield float(loss)

        expected = list(losses(lambda x: x * x * x))
        assert expected[-1] < expected[0] / 10
        for route in ("phi", "legacy"):
            ops.routing.set_route("cube", route)
            np.testing.assert_allclose(list(losses(ops.cube)), expected, rtol=1e-3)
        static = losses(ops.cube, lambda function: paddle.jit.to_static(function, full_graph=True))
        np.testing.assert_allclose(list(static), expected, rtol=1e-3)
    """)


def test_each_derivative_is_right_or_raises(program):
    program("""
        def derivatives(function, count):
            x = t([2.0], stop_gradient=False)
            # The second term keeps each derivative connected to x.
            value = function(x) + x.exp()
            for _ in range(count):
                (value,) = paddle.grad(value, x, create_graph=True)
                yield round((value - x.exp()).item(), 3)

        def fourth_power(x):
            return ops.squared(ops.squared(x))

        assert list(derivatives(fourth_power, 5)) == [32, 48, 48, 24, 0]
        assert list(derivatives(lambda x: ops.amplify(x * x, gain=3.0), 3)) == [12, 6, 0]
        assert list(derivatives(ops.cube, 2)) == [12, 12]
        assert list(derivatives(ops.tracked, 1)) == [0.36]
        with pytest.raises(NotImplementedError, match="cube has no gradient of order 3"):
            list(derivatives(ops.cube, 3))
        with pytest.raises(NotImplementedError, match="bend has no second gradient"):
            list(derivatives(ops.bend, 2))

        x = t([2.0], stop_gradient=False)
        (first,) = paddle.grad(ops.cube(x), x, create_graph=True)
        assert paddle.grad(first, x, retain_graph=True)[0].stop_gradient
        first.backward(retain_graph=True)
        first.backward()
        assert x.grad.tolist() == [24]

        x.clear_grad()
        paddle.jit.to_static(fourth_power, full_graph=True)(x).backward()
        assert x.grad.tolist() == [32]

        @paddle.jit.to_static(full_graph=True)
        def third(x):
            value = ops.cube(x) + x * x * x
            for _ in range(3):
                (value,) = paddle.grad(value, x, create_graph=True)
            return value

        with pytest.raises(Exception, match="cube"):
            third(x)
    """)


def test_list_outputs_and_lists_of_bool_and_double(program):
    program("""
        def spread(x):
            result = ops.multiples(x, [0.1, 5, 1e-300], [True, False], num_out=6)
            return result.out[0] + result.out[1] + result.out[5], result.out[2], result.count

        static = [paddle.jit.to_static(spread, full_graph=each) for each in (True, False)]
        for function in (spread, *static):
            x = t([1.0], "float64", stop_gradient=False)
            total, tiny, count = function(x)
            total.backward()
            assert [each.tolist() for each in (total, tiny, count, x.grad)] == [
                [1.1], [1e-300], [6], [1.1]
            ]
        out, count = ops.multiples(x, num_out=2000, with_count=False)
        assert (len(out), count) == (2000, None)
        with pytest.raises(TypeError, match="num_out"):
            ops.multiples(x)

        def too_many(x):
            return ops.multiples(x, num_out=2000)

        with pytest.raises(ValueError, match="at most 1024"):
            paddle.jit.to_static(too_many, full_graph=True)(x)
    """)


def test_a_fluid_model_runs_as_it_is_and_converted(program):
    program("""
        import fluid_models
        from paddle import inference

        x = np.array([[1, 2], [-3, 0.5], [0, 0]], "float32")

        def check(config):
            (y,) = inference.create_predictor(config).run([t(x)])
            np.testing.assert_allclose(y.numpy(), fluid_models.expected(x), rtol=1e-5)

        fluid_models.write("one", combined=True)
        fluid_models.write("many", combined=False)
        check(inference.Config("one/m.pdmodel", "one/m.pdiparams"))
        check(inference.Config("many"))

        fluid_models.write("older", combined=True, with_gain=False)
        for model in ("many", "older/m"):
            ops.models.convert(model, "new/m")
            check(inference.Config("new", "m"))
            loaded = paddle.jit.load("new/m")
            np.testing.assert_allclose(loaded(t(x)).numpy(), fluid_models.expected(x), rtol=1e-5)
        fluid_models.write("flags", combined=False, last="isfinite")
        ops.models.convert("flags", "flags_new/m")
        for config in (inference.Config("flags"), inference.Config("flags_new", "m")):
            (y,) = inference.create_predictor(config).run([t(x)])
            assert (y.dtype, y.tolist()) == (paddle.float32, [[1, 1]] * 3)

        with pytest.raises(ops.models.ModelError, match="belongs to the original"):
            ops.models.convert("one", "one/m")
        fluid_models.write("other", combined=True, last="unheard_of")
        with pytest.raises(ops.models.ModelError, match="nor ops can run unheard_of"):
            ops.models.convert("other", "new/m")

        paddle.enable_static()
        executor = paddle.static.Executor()
        loaded, feeds, fetches = paddle.static.load_inference_model("new/m", executor)
        (y,) = executor.run(loaded, feed={feeds[0]: x}, fetch_list=fetches)
        np.testing.assert_allclose(y, fluid_models.expected(x), rtol=1e-5)
    """)


def test_routes_choose_and_the_shadow_compares(program, folder, fluid2phi):
    kernel = folder / "kernels/cpu/cube_grad_kernel.cc"
    with edited(kernel, "3 * gain", "4 * gain"):
        wrong = fluid2phi(
            "verify", folder, *IN_PADDLE, "--op=cube", status=1, FLUID2PHI_ROUTE="legacy"
        )
    assert wrong.statuses["cube_grad"] == "mismatch"
    printed = program(
        """
        from ops import routing

        def slope():
            x = t([1.0], stop_gradient=False)
            return paddle.grad(ops.cube(x), x)[0].tolist()

        assert (routing.get_route("cube_grad"), slope()) == ("legacy", [3])
        routing.set_route("cube_grad", "phi")
        assert slope() == [4]
        routing.set_routes("shadow,of_another_package=phi")
        assert [slope(), slope()] == [[3], [3]]
        tallies = routing.shadow_tallies()
        assert tallies["cube"][:4] == (2, 2, 0, 0)
        assert tallies["cube_grad"][:4] == (2, 0, 2, 0)
        routing.set_shadow_options(rate=0.5, tolerance=0.3)
        assert [slope() for _ in range(4)] == [[3]] * 4
        assert routing.shadow_tallies()["cube_grad"][:4] == (4, 2, 0, 0)

        for op, route, cause in [
            ("bend", "phi", "only the original of bend"),
            ("cube", "fast", "a route is one of"),
            ("cub", "phi", "no operator cub"),
        ]:
            with pytest.raises(ValueError, match=cause):
                routing.set_route(op, route)
        """,
        FLUID2PHI_ROUTE="cube=legacy",
    )
    assert printed.count("The port of cube_grad disagrees") == 1
    assert "number 0 is 3 in the original, and 4 in the port" in printed


def test_an_original_that_does_not_build_costs_only_its_operator(fluid2phi, report, folder):
    with edited(folder / "package/hosted/originals/isfinite_op.cc", "bool* out", "boolean* out"):
        broken = fluid2phi("verify", folder, *IN_PADDLE, "--op=isfinite", "--op=bend", status=1)
    assert broken.statuses["isfinite"] == "ported"
    assert broken.operators["bend"]["backends"]["cpu"]["lacking"] == []
    assert "boolean" in broken.message(None, "build-failed")
