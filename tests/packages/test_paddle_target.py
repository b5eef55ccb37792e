"""`port --target paddle`, against the real wheel."""

import filecmp
import sys
import textwrap

import pytest
from conftest import IN_PADDLE, edited


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    # Paddle gives _grad in a name a meaning.
    return tmp_path_factory.mktemp("with space") / "my_grad_ops"


@pytest.fixture(scope="module")
def sources(root):
    data = root / "tests/data"
    return [
        root / "examples",
        data / "paddle",
        data / "cuda_only",
        data / "emulated/solver_op.cu",
        data / "python/dot_op.cc",
        data / "out_of_tree/smear_op.cc",
    ]


@pytest.fixture(scope="module")
def report(fluid2phi, sources, folder):
    arguments = ["-o", folder, "--target", "paddle", "--host", "never", "--verify", *IN_PADDLE]
    return fluid2phi("port", *sources, *arguments, status=1)


@pytest.fixture(scope="module")
def program(report, folder, run, tmp_path_factory):
    """Runs Python code beside the package as pip installs it, with its folder gone."""
    site = tmp_path_factory.mktemp("site")
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, folder)

    def call(code):
        script = site / "script.py"
        script.write_text(
            "import numpy as np, paddle, pytest\nimport my_grad_ops\n" + textwrap.dedent(code)
        )
        away = folder.rename(folder.with_name("away"))
        try:
            return run(sys.executable, script, cwd=site)
        finally:
            away.rename(folder)

    return call


def test_ports_verify_inside_the_wheel(report):
    refused = {name for name, status in report.statuses.items() if status != "verified"}
    assert refused == {"jitter_grad", "by_solver"}
    assert {"dot", "jitter", "pile_grad", "sequence_decay_grad"} < report.statuses.keys()
    ran = report.operators["soft_clip"]["backends"]["cpu"]["ran"]
    assert ran["paddle"].startswith("3.3")


def test_paddles_own_helpers_agree_with_the_runtimes(report, folder):
    assert report.statuses["smear"] == "verified"
    assert "phi::funcs::Im2ColFunctor" in (folder / "kernels/funcs/unfolding.h").read_text()


def test_without_hosting_a_gradient_may_be_missing(report, folder):
    assert not (folder / "package/hosted/originals").exists()
    assert "computes attribute width" in report.message("jitter_grad", "not-in-paddle")
    assert report.message("jitter", "no-paddle-gradient")
    assert not report.message("row_peak", "no-paddle-gradient")


def test_kernels_and_infermeta_are_those_of_the_embedded_target(report, folder, fluid2phi, sources):
    embedded = folder.with_name("embedded")
    fluid2phi("port", *sources, "-o", embedded, "--name", "my_grad_ops_port")
    files = [
        file.relative_to(folder)
        for part in ("kernels", "infermeta")
        for file in (folder / part).rglob("*.*")
    ]
    assert len(files) > 20
    assert filecmp.cmpfiles(folder, embedded, files, shallow=False)[1:] == ([], [])


def test_cuda_kernels_are_verified_without_a_gpu(report):
    beside_cpu = report.operators["soft_clip"]["backends"]["gpu"]
    assert (beside_cpu["status"], beside_cpu["ran"]["emulated"]) == ("verified", True)
    alone = report.operators["pick_grad"]["backends"]["gpu"]["ran"]
    assert alone["emulated"]
    assert alone["paddle"].startswith("3.3")
    assert "cuSOLVER is not emulated" in report.message("by_solver", "not-emulated")


def test_an_operator_with_only_a_cuda_kernel_trains_on_the_emulated_gpu(program):
    printed = program("""
        table = paddle.create_parameter([3, 5], "float32")
        rows = paddle.to_tensor([2, 0, 2], "int32")
        picked = my_grad_ops.pick(table, rows, gain=2.0)
        np.testing.assert_array_equal(picked.numpy(), 2 * table.numpy()[[2, 0, 2]])
        picked.sum().backward()
        assert table.grad[:, 0].tolist() == [2.0, 0.0, 4.0]

        @paddle.jit.to_static(full_graph=True)
        def loss(table):
            return ((my_grad_ops.pick(table, rows) - 1) ** 2).mean()

        optimizer = paddle.optimizer.SGD(2.0, parameters=[table])
        first = float(loss(table))
        for _ in range(20):
            optimizer.clear_grad()
            loss(table).backward()
            optimizer.step()
        assert float(loss(table)) < first / 100
    """)
    assert printed.count("It runs on an emulated GPU, which is slow") == 1


def test_the_emulated_gpu_names_what_it_cannot_do_and_goes_on(program):
    program("""
        table = paddle.ones([3, 5])
        with pytest.raises(Exception, match="pick failed on the emulated GPU: in kernel Pick"):
            my_grad_ops.pick(table, paddle.to_tensor([100], "int32"))
        with pytest.raises(Exception, match="did not build for the emulated GPU"):
            my_grad_ops.by_solver(table)
        with pytest.raises(Exception, match="no kernel for float64"):
            my_grad_ops.pick(table.astype("float64"), paddle.to_tensor([1], "int32"))
        assert my_grad_ops.pick(table, paddle.to_tensor([1], "int32")).tolist() == [[1.0] * 5]
    """)


def test_the_emulated_gpu_obeys_paddles_seed(program):
    program("""
        def draws():
            paddle.seed(3)
            return [my_grad_ops.sprinkle(paddle.zeros([6])).tolist() for _ in range(2)]

        first, second = draws()
        assert first != second
        assert draws() == [first, second]
    """)


def test_a_fault_of_an_emulated_operators_function_is_caught(report, folder, fluid2phi):
    with edited(
        folder / "package/python/__init__.py", "rows,\n    gain=1.0", "rows,\n    gain=1.5"
    ):
        wrong = fluid2phi("verify", folder, "--op", "pick", *IN_PADDLE, status=1)
    said = wrong.message("pick", "mismatch") + wrong.message("pick_grad", "mismatch")
    assert "on the emulated GPU, inside Paddle" in said


def test_a_model_trains_through_a_port(program):
    program("""
        class Model(paddle.nn.Layer):
            def __init__(self):
                super().__init__()
                self.first = paddle.nn.Linear(4, 16)
                self.last = paddle.nn.Linear(16, 1)
                # So that only the port's gradient can lower the loss.
                self.last.weight.stop_gradient = self.last.bias.stop_gradient = True

            def forward(self, x):
                hidden = my_grad_ops.soft_clip(self.first(x), limit=2.0)
                return self.last(my_grad_ops.pile([hidden, hidden * 2], with_first=False)[0])

        def losses(prepare):
            paddle.seed(1)
            x = paddle.randn([64, 4])
            y = x[:, :1] - 0.5 * x[:, 1:2]
            model = Model()
            optimizer = paddle.optimizer.Adam(0.02, parameters=model.parameters())
            model = prepare(model)
            for _ in range(60):
                loss = ((model(x) - y) ** 2).mean()
                loss.backward()
                optimizer.step()
                optimizer.clear_grad()
                yield float(loss)

        eager = list(losses(lambda model: model))
        assert eager[-1] < eager[0] / 20, eager
        for full_graph in (True, False):
            static = losses(lambda model: paddle.jit.to_static(model, full_graph=full_graph))
            np.testing.assert_allclose(list(static), eager, rtol=1e-2)
    """)


def test_functions_read_like_the_opmaker(program):
    program(r'''
        import inspect

        assert str(inspect.signature(my_grad_ops.soft_clip)) == "(x, gain=None, limit=1.0)"
        assert "Out = Gain * X" in my_grad_ops.soft_clip.__doc__
        assert "limit: The magnitude" in my_grad_ops.soft_clip.__doc__
        assert my_grad_ops.pile.__doc__.startswith('Adds """layers""" up: $\\sum x$ \\\n')
        parameters = inspect.signature(my_grad_ops.pile).parameters
        assert list(parameters) == ["x", "lambda_", "tags", "with_first"]
        assert parameters["tags"].default == ('a"b', "c\\, d\n", "é")

        x = paddle.to_tensor([[1.0, 5.0], [4.0, 2.0]], stop_gradient=False)
        peak, column = my_grad_ops.row_peak(x.T)
        assert (peak.tolist(), column.tolist()) == ([4.0, 5.0], [1, 0])
        assert my_grad_ops.soft_clip(paddle.to_tensor(0.0)).tolist() == [0.0]

        assert my_grad_ops.pile([paddle.zeros([0, 2])])[0].shape == [0, 2]
        first = my_grad_ops.pile([x.detach()])[1]
        first.add_(first)
        assert x.tolist() == [[1.0, 5.0], [4.0, 2.0]]

        # An output that the loss does not use has a gradient of zero.
        my_grad_ops.pile([x])[1].sum().backward()
        assert x.grad.tolist() == [[0.0, 0.0], [0.0, 0.0]]

        with pytest.raises(TypeError, match="needs the argument 'width'"):
            my_grad_ops.jitter(x)
        with pytest.raises(TypeError, match="'limit' of soft_clip.. must be of type float"):
            my_grad_ops.soft_clip(x, limit="2")
        with pytest.raises(TypeError, match="'x' of soft_clip.. takes tensors"):
            my_grad_ops.soft_clip(x.numpy())
        with pytest.raises(Exception, match="soft_clip has no kernel for int64"):
            my_grad_ops.soft_clip(column)
        with pytest.raises(Exception, match="jitter has no gradient in this package"):
            my_grad_ops.jitter(x, width=1.0).sum().backward()

        @paddle.jit.to_static(full_graph=True)
        def peaks(v):
            return my_grad_ops.row_peak(v)

        with pytest.raises(ValueError, match="X must be a matrix"):
            peaks(x[0])
    ''')


def test_a_second_derivative_raises(program):
    program("""
        def penalty(function, x):
            (gradient,) = paddle.grad((function(x) * function(x)).sum(), x, create_graph=True)
            return (gradient * gradient).sum()

        for name, function in (
            ("soft_clip", my_grad_ops.soft_clip),
            ("pile", lambda x: my_grad_ops.pile([x, 2 * x])[0]),
        ):
            x = paddle.to_tensor([0.5], stop_gradient=False)
            first = penalty(function, x)
            assert float(first) > 0
            with pytest.raises(Exception, match=f"{name} has no second gradient"):
                first.backward()
            with pytest.raises(Exception, match=f"{name} has no second gradient"):
                paddle.grad(penalty(function, x), x)

            @paddle.jit.to_static(full_graph=True)
            def in_a_program(x):
                return penalty(function, x)

            with pytest.raises(Exception, match=name):
                in_a_program(x).backward()
    """)


def test_the_backward_pass_keeps_only_what_it_reads(program):
    program("""
        x = paddle.to_tensor([1.0, 2.0], stop_gradient=False)
        layer = x * 3
        total, _ = my_grad_ops.pile([layer, x])
        layer.scale_(7)
        total.scale_(4)
        total.sum().backward()
        assert x.grad.tolist() == [8, 8]

        clipped = x * 1
        result = my_grad_ops.soft_clip(clipped)
        clipped.scale_(2), result.scale_(2)
        with pytest.raises(Exception, match="modified by an inplace operation"):
            result.sum().backward()
    """)


def test_two_calls_of_a_random_operator_stay_two(program):
    program("""
        @paddle.jit.to_static(full_graph=True)
        def twice(x, width):
            return [my_grad_ops.jitter(x, width, 0.0) for _ in range(2)]

        first, second = twice(paddle.zeros([8]), paddle.ones([1]))
        assert first.tolist() != second.tolist()
    """)


def test_the_predictor_draws_anew_in_each_run(program):
    program("""
        from paddle import inference

        class Net(paddle.nn.Layer):
            def forward(self, x):
                return x + my_grad_ops.jitter(paddle.zeros([8]), paddle.ones([1]), 0.0)

        paddle.jit.save(Net(), "noisy/net", [paddle.static.InputSpec([8])])
        predictor = inference.create_predictor(inference.Config("noisy", "net"))
        first, second = (predictor.run([paddle.zeros([8])])[0].tolist() for _ in range(2))
        assert first != second
    """)


def test_the_folder_can_be_ported_again_after_pip(program, folder, fluid2phi, sources):
    again = fluid2phi("port", *sources, "-o", folder, "--target=paddle", "--host=never", status=1)
    assert again.statuses["soft_clip"] == "ported"


def test_a_fault_is_caught_where_paddle_has_that_operator_too(report, folder, fluid2phi):
    with edited(folder / "kernels/cpu/dot_kernel.cc", "+ offset", "- offset"):
        wrong = fluid2phi("verify", folder, "--op", "dot", *IN_PADDLE, status=1)
        assert "inside Paddle, output Out, first differing" in wrong.message("dot", "mismatch")
        replay = ["--replay", folder / "mismatches/dot.cpu.json", *IN_PADDLE]
        assert fluid2phi("verify", folder, *replay, status=1).statuses == {"dot": "mismatch"}


def test_a_fault_in_the_wrapper_is_caught(report, folder, fluid2phi):
    def statuses():
        on_cpu = ["--op=soft_clip", "--backend=cpu"]
        return fluid2phi("verify", folder, *on_cpu, *IN_PADDLE, status=1).statuses

    with edited(folder / "package/operators.cc", 'From::kInput, "Gain"', 'From::kInput, "None"'):
        assert statuses() == {"soft_clip": "verified", "soft_clip_grad": "mismatch"}
    with edited(folder / "package/python/__init__.py", "limit=1.0", "limit=1.5"):
        assert statuses()["soft_clip"] == "mismatch"


def test_an_operator_that_does_not_build_stops_no_other(report, folder, fluid2phi):
    with edited(folder / "kernels/cpu/row_peak_kernel.cc", "std::max_element", "no_such_thing"):
        both = ["--op", "row_peak", "--op", "dot", "--backend", "cpu"]
        result = fluid2phi("verify", folder, *both, *IN_PADDLE, status=1)
    assert (result.statuses["row_peak"], result.statuses["dot"]) == ("ported", "verified")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-o", "paddle"], "cannot be called paddle"),
        (["-o", "re"], "cannot be called re, which means something else in Python"),
        (["-o", "class"], "cannot be called class"),
        (["-o", "out", "--host", "some"], "never, refused or all"),
        (["-o", "out", "--model", "m", "--op", "a"], "exclude each other"),
        (["--in-place"], "belongs to port -o"),
        (["-o", "out", "--verify", "--python", "/bin/false"], "pip install 'paddlepaddle"),
        (["-o", "out", "--verify", "--export", "suite"], "--target embedded"),
    ],
)
def test_bad_requests_write_nothing(run, root, build, tmp_path, arguments, cause):
    command = [build / "bin/fluid2phi", "port", root / "examples", "--target", "paddle"]
    assert cause in run(*command, *arguments, status=2, cwd=tmp_path)
    assert not list(tmp_path.iterdir())
