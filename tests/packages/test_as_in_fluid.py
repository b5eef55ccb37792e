"""A package does inside Paddle 3 what fluid did around the kernel."""

import json
import sys
import textwrap

import pytest
from conftest import IN_PADDLE, edited

REFUSED = {
    "sometimes": "not-in-paddle",
    "needs_gpu": "cpu-stub",
    "unknown_momentum": "unknown-in-place",
    "unknown_tally": "unknown-in-place",
    "misdeclared": "unknown-in-place",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("port") / "ops"


@pytest.fixture(scope="module")
def report(fluid2phi, root, folder):
    arguments = ["-o", folder, "--target", "paddle", "--host", "never", "--verify", *IN_PADDLE]
    return fluid2phi("port", root / "tests/data/as_in_fluid", *arguments, status=1)


@pytest.fixture(scope="module")
def program(report, folder, run, tmp_path_factory):
    """Runs Python code with the package that `verify` built, on memory that is never clean."""
    script = tmp_path_factory.mktemp("script") / "script.py"
    (built,) = folder.glob(".fluid2phi/**/site")

    def call(code):
        prelude = "import numpy as np, paddle, pytest, ops\nfrom paddle import to_tensor as t\n"
        script.write_text(prelude + textwrap.dedent(code))
        dirty = {"FLAGS_use_system_allocator": "1", "MALLOC_PERTURB_": "77"}
        run(sys.executable, script, cwd=script.parent, PYTHONPATH=str(built), **dirty)

    return call


def test_all_that_is_not_refused_verifies(report):
    others = {name: status for name, status in report.statuses.items() if status != "verified"}
    assert others == dict.fromkeys(REFUSED, "refused")
    for name, identifier in REFUSED.items():
        assert report.message(name, identifier)
    assert "INPUT is Param, Velocity or zeros" in report.message(
        "unknown_momentum", "unknown-in-place"
    )
    assert "writes only a part" in report.message("large_step", "runs-in-place")
    assert not report.message("prefix", "runs-in-place")


def test_what_may_be_a_slip_gets_a_warning(report):
    warnings = {
        each["id"]: each["message"]
        for each in report.json["diagnostics"]
        if each["severity"] == "warning"
    }
    assert "no_such_operator" in warnings["unknown-in-place"]
    assert report.message("triple", "text-lost") == warnings["text-lost"]


def test_outputs_start_as_they_did(program):
    program("""
        def check(prepare):
            def result(function, *arguments, **attributes):
                def call(given):
                    return function(*given, **attributes)

                return prepare(call)(arguments)

            param, grad = t([1.0, 2.0, 3.0]), t([0.0, 2.0, 0.5])
            assert result(ops.large_step, grad, param).tolist() == [1, 0, 3]
            assert result(ops.eigen_step, grad, param).tolist() == [1, 0, 2.5]
            assert result(ops.checked_step, grad, param).tolist() == [3, 2, 1]
            assert result(ops.checked_step, grad, param, lazy=True).tolist() == [0, 2, 3]
            assert result(ops.mean_step, grad, grad, param)[1].tolist() == [2, 3, 4]
            assert result(ops.row_step, param, t([2, 0, 2])).tolist() == [0, 2, 1]
            assert result(ops.running_mean, grad, param).tolist() == [0.5, 2, 1.75]
            assert result(ops.running_mean, grad, param, lazy=True).tolist() == [1, 2, 3]
            stepped, velocity = result(ops.declared_momentum, param, grad)
            assert (stepped.tolist(), velocity.tolist()) == ([0, -1, 1.5], [1, 3, 1.5])
            assert result(ops.declared_tally, param).tolist() == [1, 2, 3]
            assert result(ops.two_sided, t([1.0, -1.0])).tolist() == [-1, -3]
            assert result(ops.prefix, param).tolist() == [1, 3, 6]
            assert result(ops.gappy, param).tolist() == [1, 0, 2, 0, 3, 0, 0]
            assert (param.tolist(), grad.tolist()) == ([1, 2, 3], [0, 2, 0.5])

        check(lambda function: function)
        check(lambda function: paddle.jit.to_static(function, full_graph=True))
    """)


def test_an_output_that_outgrows_an_empty_input_starts_from_zeros(program):
    program("""
        base = paddle.ones([200])
        for empty in (paddle.zeros([0]), base[:0], base[100:100]):
            assert ops.running_mean(t([4.0, 6.0]), empty).tolist() == [2, 3]
        assert base.tolist() == [1] * 200
    """)


def test_a_real_input_follows_its_complex_partner(program):
    program("""
        real, complex64 = t([1.0, 2.0], "float64"), t([1j, 2 + 3j], "complex64")
        real.stop_gradient = False
        for add in (ops.mixed_sum, paddle.jit.to_static(ops.mixed_sum, full_graph=True)):
            for total in (add(real, complex64), add(complex64, real)):
                assert (total.dtype, total.tolist()) == (paddle.complex128, [1 + 1j, 4 + 3j])
        total = ops.mixed_sum(real, complex64)
        (gradient,) = paddle.grad(total, real, t([2 + 5j, 3j], "complex128"))
        assert (gradient.dtype, gradient.tolist()) == (paddle.float64, [2, 0])
    """)


def test_the_standard_librarys_exceptions_reach_python(program):
    program("""
        x = t([1.0, 2.0], stop_gradient=False)
        for call in (ops.picked_gain, paddle.jit.to_static(ops.picked_gain, full_graph=True)):
            assert call(x, gain=1).tolist() == [3, 6]
            with pytest.raises(IndexError, match="range_check"):
                call(x, gain=2)
            total = call(x, slope=2).sum()
            with pytest.raises(IndexError, match="range_check"):
                total.backward()
    """)


def test_every_size_of_float_rounds_to_the_nearest_float16(program):
    program("""
        halves = np.arange(1 << 16).astype("uint16").view("float16").astype("float32")
        bits = halves.view("uint32")
        spread = np.arange(0, 1 << 32, 4099).astype("uint32")
        x = np.concatenate([spread, *(bits + step for step in (0, 0xFFF, 0x1000, 0x1001))])
        x = x.view("float32")
        with np.errstate(all="ignore"):
            expected = x.astype("float16").astype("float32")
        np.testing.assert_array_equal(ops.through_half(t(x)).numpy(), expected)
    """)


def test_checks_and_computed_defaults(program):
    program("""
        import inspect

        defaults = {n: p.default for n, p in inspect.signature(ops.picky).parameters.items()}
        assert defaults["weights"] == (0.5, 0.25, 0.125)
        assert (defaults["ceiling"], defaults["mode"], defaults["width"]) == (np.inf, "aa", 1)

        def picky(x, attributes):
            return ops.picky(x, **attributes)

        x = t([8.0])
        assert ops.picky(x).tolist() == [15]
        for attributes, message in [
            ({"weights": [1.0] * 4}, "too many weights"),
            ({"mode": "c"}, "mode cannot be c"),
            ({"width": -1}, "width must be at least 1"),
            ({"width": 2}, "width must be odd"),
        ]:
            with pytest.raises(Exception, match=message):
                ops.picky(x, **attributes)
            with pytest.raises(ValueError, match=message):
                paddle.jit.to_static(picky, full_graph=True)(x, attributes)
        with pytest.raises(Exception, match="Y must be like X"):
            ops.picky(x, x.astype("float64"))
        with pytest.raises(Exception, match="no cuDNN"):
            ops.picky(x, use_cudnn=True)
        with pytest.raises(Exception, match="Input Y of triple is float64"):
            ops.triple(x, x.astype("float64"))
    """)


def test_no_gradient_stops_it(program):
    program("""
        def loss(w):
            return (w * ops.two_sided(w * 1.0)).sum()

        static = [paddle.jit.to_static(loss, full_graph=each) for each in (True, False)]
        for function in (loss, *static):
            w = t([2.0, -1.0], stop_gradient=False)
            function(w).backward()
            assert w.grad.tolist() == [-2, -3]
    """)


def test_a_sparse_gradient_arrives_dense(program):
    program("""
        def loss(table, is_sparse):
            return ops.pick_rows(table, t([2, 0, 2]), is_sparse=is_sparse).sum()

        for function in (loss, paddle.jit.to_static(loss, full_graph=True)):
            for is_sparse in (False, True):
                table = t(np.ones([4, 2], "float32"), stop_gradient=False)
                function(table, is_sparse).backward()
                assert table.grad.tolist() == [[1, 1], [0, 0], [2, 2], [0, 0]]
    """)


def test_the_predictor_with_its_default_configuration(program):
    program("""
        from paddle import inference

        class Net(paddle.nn.Layer):
            def __init__(self, layout):
                super().__init__()
                self.first = paddle.nn.Conv2D(3, 16, 3, data_format=layout)
                self.last = paddle.nn.Conv2D(16, 2, 1, data_format=layout)

            def forward(self, x):
                return self.last(ops.prefix(self.first(x)))

        for layout, shape in (("NCHW", [2, 3, 6, 5]), ("NHWC", [2, 6, 5, 3])):
            net, x = Net(layout), paddle.randn(shape)
            paddle.jit.save(net, f"{layout}/net", [paddle.static.InputSpec([None, *shape[1:]])])
            predictor = inference.create_predictor(inference.Config(layout, "net"))
            for _ in range(2):
                (result,) = predictor.run([x])
                np.testing.assert_allclose(result.numpy(), net(x).numpy(), rtol=1e-3, atol=1e-3)
    """)


def test_amp_casts_as_paddle_2_2_did(program):
    # auto_cast only acts on an accelerator in eager mode, and anywhere in a program.
    program("""
        paddle.enable_static()
        half, single, double = (
            paddle.static.data(each, [2], each) for each in ("float16", "float32", "float64")
        )
        with paddle.amp.auto_cast():
            assert ops.prefix(half).dtype == paddle.float32
            assert ops.triple(half, half).dtype == paddle.float16
            assert ops.triple(half, single).dtype == paddle.float32
            assert ops.picky(double).dtype == paddle.float64
        with paddle.amp.auto_cast(custom_white_list={"triple"}):
            assert ops.triple(single, single).dtype == paddle.float16
        with paddle.amp.auto_cast(custom_black_list={"triple"}):
            assert ops.triple(half, half).dtype == paddle.float32
        with paddle.amp.auto_cast(level="O2"):
            assert ops.triple(single, half).dtype == paddle.float16
            assert ops.prefix(half).dtype == paddle.float32
        assert ops.prefix(half).dtype == paddle.float16
    """)


def test_verify_sees_a_lost_pair_and_a_lost_check(report, folder, fluid2phi):
    with (
        edited(folder / "package/operators.cc", "Sharing::kSameOnDemand", "Sharing::kCopy"),
        edited(folder / "package/checks/picky.cc", "width % 2, 1", "1, 1"),
    ):
        wrong = fluid2phi("verify", folder, "--op=checked_step", "--op=picky", *IN_PADDLE, status=1)
    assert "in place" in wrong.message("checked_step", "mismatch")
    assert "width must be odd" in wrong.message("picky", "mismatch")


def test_verify_sees_stale_memory_and_another_layout(report, folder, fluid2phi):
    wrapper = folder / "package/wrapper"
    with (
        edited(wrapper / "zeroed_memory.cc", "memory = true", "memory = false"),
        edited(wrapper / "tensors.cc", "== phi::DataLayout::ONEDNN", "!= dense.layout()"),
    ):
        # Few cases have four axes and numbers that a convolution leaves as they are.
        arguments = ["--op=gappy", "--op=prefix", "--python", sys.executable, "--cases", "400"]
        wrong = fluid2phi("verify", folder, *arguments, status=1)
    assert "inside Paddle, output Out, first differing" in wrong.message("gappy", "mismatch")
    assert "in the predictor" in wrong.message("prefix", "mismatch")


def test_a_paddle_for_another_device_is_the_one_that_is_asked_for(root, run, tmp_path):
    info = tmp_path / "paddlepaddle_xpu-3.3.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: paddlepaddle_xpu\nVersion: 3.3.0\n")
    finder = root / "refactor_tools/resources/paddle_package/find_paddle.py"
    found = json.loads(run(sys.executable, "-S", finder, PYTHONPATH=str(tmp_path)))
    assert found == {
        "distribution": "paddlepaddle-xpu",
        "version": "3.3.0",
        "folder": str(tmp_path / "paddle"),
        "cuda": "",
    }
