"""Eager, static and phi mode, each on the same expressions, against NumPy."""

import threading
from types import SimpleNamespace

import fluid2phi
import numpy as np
import pytest
from fluid2phi import Program, Tensor
from support import assert_same, numeric_gradient

NUMPY = SimpleNamespace(
    exp=np.exp, sign=np.sign, concat=np.concatenate, dot=np.vecdot, flatten=np.ravel
)


def written(x, index, value):
    result = x * 1
    result[index] = value
    return result


# x is [2, 3], and y is [3].
EXPRESSIONS = {
    "arithmetic": lambda f, x, y: (x + y) * (x - y) / (y + 3) - 2 / (x + 3),
    "exp": lambda f, x, y: f.exp(x) + f.exp(-y),
    "sign": lambda f, x, y: f.sign(x) * y,
    "matmul": lambda f, x, y: (x @ y) @ x,
    "dot": lambda f, x, y: f.dot(x, x * y) + f.dot(y, y),
    "sum": lambda f, x, y: (x * y).sum(0) + x.sum(),
    "shapes": lambda f, x, y: f.concat([f.flatten(x), y, x.reshape([3, -1])[:, 1]], 0),
    "slices": lambda f, x, y: x[-1, ::-1] * y[None, ..., :1],
    "picks": lambda f, x, y: x[[0, 1, 0], [2, 2, 2]] * y[[1, 1, 0]],
    "mask": lambda f, x, y: x[x > 0].sum() * y,
    "write_scalar": lambda f, x, y: written(x, np.s_[:, 1], 5.0) * y,
    "write_slice": lambda f, x, y: written(x, np.s_[::-1, 1:], y[:2] * 2),
    "write_twice": lambda f, x, y: written(x, ([0, 1, 0], [2, 2, 2]), y),
    "write_mask": lambda f, x, y: written(x, x > 0, y[1]),
    "write_into_constant": lambda f, x, y: written((x > 0) * 1.0, 0, y) * x,
}
ARRAYS = [np.array([[0.5, -1.0, 1.5], [-0.25, 0.75, 2.0]]), np.array([1.25, -0.5, 0.3])]
each_expression = pytest.mark.parametrize("expression", EXPRESSIONS.values(), ids=EXPRESSIONS)


@each_expression
def test_eager_mode_gives_values_and_gradients(expression, place):
    leaves = [Tensor(array, place=place, stop_gradient=False) for array in ARRAYS]
    result = expression(fluid2phi, *leaves)
    assert_same(result, expression(NUMPY, *ARRAYS), close=True)
    weights = np.random.default_rng(1).uniform(-1, 1, result.shape)
    result.backward(weights)
    for which, leaf in enumerate(leaves):
        expected = numeric_gradient(lambda x, y: expression(NUMPY, x, y), ARRAYS, which, weights)
        np.testing.assert_allclose(leaf.grad.numpy(), expected, atol=1e-6, strict=True)
        assert leaf.grad.place == place


@each_expression
def test_phi_mode_records_nothing(expression):
    with fluid2phi.mode("phi"):
        result = expression(fluid2phi, *(Tensor(array, stop_gradient=False) for array in ARRAYS))
    assert_same(result, expression(NUMPY, *ARRAYS), close=True)
    with pytest.raises(RuntimeError, match="no gradient"):
        result.backward()


@each_expression
def test_static_mode_builds_a_program_that_runs(expression, place):
    program = Program()
    with fluid2phi.mode("static", program):
        variable = expression(
            fluid2phi, program.input("x", [-1, 3], "float64"), program.input("y", [3], "float64")
        )
    for x in (ARRAYS[0], np.tile(ARRAYS[0], (2, 1))):
        expected = expression(NUMPY, x, ARRAYS[1])
        (result,) = program.run({"x": Tensor(x, place=place), "y": ARRAYS[1]}, [variable])
        assert_same(result, expected, close=True)
        assert all(
            size in (-1, actual)
            for size, actual in zip(variable.shape, expected.shape, strict=True)
        )


def test_a_program_knows_shapes_but_no_values():
    program = Program()
    x = program.input("x", [-1, 3])
    weight = Tensor(np.ones((3, 2), "float32"))
    with fluid2phi.mode("static", program):
        y = (x @ weight).exp() > x[:, :1]
        with pytest.raises(ValueError, match="3 is not 2"):
            x + weight
        with pytest.raises(TypeError, match="float32"):
            x & x
        with pytest.raises(RuntimeError, match="only a variable"):
            weight[0] = 1
        with pytest.raises(ValueError, match="not a variable of this program"):
            x + Program().input("x", [1])
    assert (y.shape, y.dtype) == ((-1, 2), bool)
    assert program.operations == ["matmul", "exp", "indexed_get", "greater_than"]
    for use in (y.numpy, x.exp):
        with pytest.raises(RuntimeError, match="only from a run"):
            use()
    row = np.ones((1, 3), "float32")
    weight[:, 1] = -1
    assert_same(program.run({"x": row}, [y])[0], [[True, False]])
    for feed, error in (
        ({}, ValueError),
        ({"x": row, "z": row}, ValueError),
        ({"x": row.T}, ValueError),
        ({"x": row.astype(int)}, TypeError),
    ):
        with pytest.raises(error, match=r'"[xz]"'):
            program.run(feed, [y])


def test_the_mode_is_per_thread_and_comes_back():
    seen = []
    with pytest.raises(KeyError), fluid2phi.mode("phi"):  # noqa: PT012
        thread = threading.Thread(target=lambda: seen.append(fluid2phi.current_mode()))
        thread.start()
        thread.join()
        seen.append(fluid2phi.current_mode())
        raise KeyError
    assert [*seen, fluid2phi.current_mode()] == ["eager", "phi", "eager"]


@pytest.mark.parametrize("arguments", [("lazy",), ("static",), ("phi", Program())])
def test_a_bad_mode_is_refused(arguments):
    with pytest.raises(ValueError, match="ode"), fluid2phi.mode(*arguments):
        pass


def test_gradients_add_up_in_the_leafs_type_and_place():
    leaf = Tensor([1, 2], "float32", place="npu:1", stop_gradient=False)
    loss = (leaf * np.array([3.0, 4.0])).sum()
    loss.backward()
    loss.backward()
    assert_same(leaf.grad, np.array([6, 8], "float32"))
    assert (leaf.grad.place, leaf.is_leaf, loss.is_leaf, loss.grad) == ("npu:1", True, False, None)
    leaf.clear_grad()
    assert leaf.grad is None


def test_a_write_to_what_a_gradient_needs_is_caught():
    x, w = (Tensor([1.0, 2.0], stop_gradient=False) for _ in "xw")
    y = x.exp()
    loss = y.sum() + w.sum()
    y[0] = 0
    with pytest.raises(
        RuntimeError, match="gradient of exp needs a tensor that has since been written"
    ):
        loss.backward()
    assert w.grad is None


def test_a_recorded_index_is_safe_from_numpy():
    x, index = Tensor([1.0, 2.0], stop_gradient=False), np.array([0])
    y = x[index]
    index[0] = 1
    y.backward()
    assert_same(x.grad, [1.0, 0.0])


def test_a_long_chain_needs_no_deep_stack():
    x = y = Tensor(1.0, stop_gradient=False)
    for _ in range(200_000):
        y = -y
    y.backward()
    del y
    assert x.grad.item() == 1


def test_gradient_descent_fits_a_line():
    x = np.linspace(-1, 1, 20)[:, None] ** np.arange(2)
    w = Tensor(np.zeros(2), stop_gradient=False)
    for _ in range(200):
        error = x @ w - x @ [3.0, -2.0]
        error.dot(error).backward()
        w.detach()[:] = w.detach() - 0.02 * w.grad
        w.clear_grad()
    np.testing.assert_allclose(w.numpy(), [3, -2], atol=1e-6)
