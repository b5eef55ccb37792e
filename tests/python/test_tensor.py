import copy
import operator
import pickle

import fluid2phi
import numpy as np
import pytest
from fluid2phi import Tensor
from support import (
    ALL_TYPES,
    LOGICAL_TYPES,
    REAL_TYPES,
    assert_ran,
    assert_same,
    broadcastable_to,
    random_array,
    random_shape,
)

NUMBERS = [dtype for dtype in REAL_TYPES if dtype != "bool"]
ARITHMETIC = [operator.add, operator.sub, operator.mul, operator.truediv]
COMPARISONS = [operator.lt, operator.le, operator.gt, operator.ge, operator.eq, operator.ne]
BITWISE = [operator.and_, operator.or_, operator.xor]


@pytest.mark.parametrize("dtype", ALL_TYPES)
def test_holds_a_copy_of_any_array(dtype, place):
    array = random_array(np.random.default_rng(1), (4, 6), dtype)
    for source in (
        array,
        array.T,
        array[::-2, 1:],
        array[0, 0],
        array[:0],
        array.astype(array.dtype.newbyteorder()),
    ):
        tensor = Tensor(source, place=place)
        assert_same(tensor, np.asarray(source, dtype))
        assert (tensor.shape, tensor.dtype, tensor.place) == (source.shape, dtype, place)
    tensor, expected = Tensor(array), array.copy()
    array[:] = tensor.numpy()[:] = 0
    assert_same(tensor, expected)


@pytest.mark.filterwarnings("ignore:Casting complex")
@pytest.mark.parametrize("source", ALL_TYPES)
def test_casts_as_numpy_does(source, place):
    array = random_array(np.random.default_rng(2), (41,), source)
    for target in ALL_TYPES:
        values = np.abs(array).astype(source) if target == "uint8" else array
        assert_same(Tensor(values, place=place).cast(target), values.astype(target))


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("function", ARITHMETIC + COMPARISONS)
def test_operators_broadcast_and_promote_as_numpy_does(function, place):
    rng = np.random.default_rng(3)
    for _ in range(60):
        shape = random_shape(rng)
        first = rng.choice(NUMBERS)
        x, y = (
            random_array(rng, broadcastable_to(rng, shape), dtype)
            for dtype in (first, rng.choice([first, *REAL_TYPES]))
        )
        a, b = Tensor(x, place=place), Tensor(y, place=place)
        assert_same(function(a, b), function(x, y))
        assert fluid2phi.last_kernel().place == place
        for other in (2, 0.5, np.float32(3), y):
            assert_same(function(a, other), function(x, other))
            assert_same(function(other, a), function(other, x))


@pytest.mark.parametrize("dtype", ["bool", "uint8", "int8", "int16", "int32", "int64"])
def test_bitwise_operators(dtype, place):
    rng = np.random.default_rng(4)
    x, y = random_array(rng, (3, 37), dtype), random_array(rng, (37,), dtype)
    for function in BITWISE:
        assert_same(function(Tensor(x, place=place), Tensor(y, place=place)), function(x, y))
    assert_same(~Tensor(x, place=place), ~x)


@pytest.mark.parametrize("size", [1, 63, 200003])
@pytest.mark.parametrize("dtype", LOGICAL_TYPES)
def test_logical_functions(dtype, size, place):
    rng = np.random.default_rng(5)
    x, y = (random_array(rng, size, dtype) * (rng.random(size) < 0.5) for _ in "xy")
    a, b = Tensor(x, place=place), Tensor(y, place=place)
    for name in ("logical_and", "logical_or", "logical_xor"):
        assert_same(getattr(fluid2phi, name)(a, b), getattr(np, name)(x, y))
        assert_ran(name, "phi", place)
    assert_same(fluid2phi.logical_not(a), np.logical_not(x))


def test_logical_functions_take_mixed_types():
    assert_same(fluid2phi.logical_and(Tensor([0.5, 0.0]), Tensor([256, 1], "int16")), [True, False])
    assert_same(fluid2phi.logical_not(np.array([0, 1j])), [True, False])


@pytest.mark.parametrize("dtype", NUMBERS)
def test_unary_functions(dtype, place):
    x = random_array(np.random.default_rng(6), (2, 3, 7), dtype)
    tensor = Tensor(x, place=place)
    assert_same(tensor.exp(), np.exp(x), close=True)
    assert_same(tensor.sign(), np.sign(x))
    assert_same(-tensor, -x)
    assert_same(tensor.scale(3, 1), x * 3 + 1, close=True)
    assert_same(tensor.scale(0.5, 1, bias_after_scale=False), (x + 1) * 0.5, close=True)
    assert_same(tensor.reshape([7, -1]), x.reshape(7, 6))
    assert_same(tensor.flatten(1), x.reshape(2, 21))
    assert_same(fluid2phi.concat([tensor, x[:, :1]], axis=1), np.concatenate([x, x[:, :1]], 1))
    assert_same(fluid2phi.full((2, 3), 5, dtype, place), np.full((2, 3), 5, dtype))


@pytest.mark.parametrize("dtype", ["bool", "int8", "int64", "float16", "float32", "float64"])
@pytest.mark.parametrize(
    "shape", [(), (0, 3), (7, 1, 5), (3, 20001), (9001, 3), (40, 8200), (2, 70, 3, 65)]
)
def test_sums(shape, dtype, place):
    x = random_array(np.random.default_rng(7), shape, dtype)
    tensor = Tensor(x, place=place)
    axes = [None, (), *range(-x.ndim, 0)] + [(0, x.ndim - 1)] * (x.ndim > 1)
    for axis in axes:
        exact = x.sum(axis, "float64", keepdims=axis == -1).astype(x.sum().dtype)
        assert_same(tensor.sum(axis, keepdims=axis == -1), exact, close=True)


@pytest.mark.parametrize("dtype", ["int32", "int64", "float16", "float32", "float64"])
def test_dot_and_matmul(dtype, place):
    rng = np.random.default_rng(8)
    for shape in ((0,), (5,), (100003,), (4, 301)):
        x, y = random_array(rng, shape, dtype), random_array(rng, shape, dtype)
        expected = (x.astype(float) * y).sum(-1).astype(dtype)
        assert_same(
            fluid2phi.dot(Tensor(x, place=place), Tensor(y, place=place)), expected, close=True
        )
    for left, right in (
        ((3,), (3,)),
        ((2, 3), (3,)),
        ((5, 2, 3), (3, 4)),
        ((5, 1, 2, 3), (4, 3, 2)),
    ):
        x, y = random_array(rng, left, dtype), random_array(rng, right, dtype)
        assert_same(Tensor(x, place=place) @ y, x @ y, close=True)


def test_a_sum_does_not_depend_on_the_threads_and_survives_fork(python):
    program = """
        import os, numpy as np, fluid2phi
        x = fluid2phi.Tensor(np.random.default_rng(0).random(10**6 + 7))
        total = x.dot(x).item()
        if os.fork() == 0:
            os._exit(x.dot(x).item() != total)
        print(total.hex(), os.wait()[1])
    """
    results = {python(program, FLUID2PHI_NUM_THREADS=count) for count in ("1", "2", "7")}
    assert len(results) == 1
    assert results.pop().endswith(" 0")


def test_behaves_as_a_python_object():
    tensor = Tensor([[1.5, 2], [3, 4]], "float32", lod=[[0, 2]])
    assert (len(tensor), tensor.ndim, tensor.size) == (2, 2, 4)
    assert [row.numpy().tolist() for row in tensor] == [[1.5, 2], [3, 4]]
    assert (float(tensor[0, 0]), int(tensor[0, 0]), bool(tensor[0, 0] > 2)) == (1.5, 1, False)
    assert repr(tensor[0]) == "Tensor([1.5, 2. ], dtype=float32, place='cpu')"
    assert (tensor == "text") is False
    assert (3 in tensor, 7 in tensor, np.sum(tensor).item()) == (True, False, 10.5)
    for clone in (pickle.loads(pickle.dumps(tensor)), copy.deepcopy(tensor), Tensor(tensor)):
        assert_same(clone, np.asarray(tensor))
        clone[0] = 0
        assert (clone.lod, tensor[0, 0].item()) == ([[0, 2]], 1.5)


X = Tensor(np.ones((2, 3), "float32"))


@pytest.mark.parametrize(
    ("call", "error", "text"),
    [
        (lambda: Tensor(["a"]), TypeError, "cannot hold"),
        (lambda: Tensor(np.ones(1, "uint32")), TypeError, "cannot hold uint32"),
        (lambda: Tensor(np.ones([1] * 10)), ValueError, "rank"),
        (lambda: Tensor([1], stop_gradient=False), TypeError, "int64"),
        (lambda: Tensor([1, 2], lod=[[0, 3]]), ValueError, "number of rows"),
        (lambda: Tensor([1], place="tpu"), RuntimeError, "no device tpu:0"),
        (lambda: Tensor([1], place="GPU 0"), ValueError, "not a place"),
        (lambda: X + np.ones(2), ValueError, r"\[2, 3\] and \[2\]"),
        (lambda: X + "a", TypeError, "unsupported operand"),
        (lambda: X & X, TypeError, "does not take float32"),
        (lambda: X @ X, ValueError, "3 is not 2"),
        (lambda: X.sum(2), np.exceptions.AxisError, "Axis 2"),
        (lambda: X.reshape(5), ValueError, "Cannot reshape"),
        (lambda: X[(None,) * 8], IndexError, "at most 9 axes"),
        (lambda: operator.delitem(X, 0), ValueError, "not deleted"),
        (lambda: bool(X), ValueError, "one element"),
        (lambda: fluid2phi.concat([]), ValueError, "at least one"),
        (lambda: fluid2phi.full(-1, 0), ValueError, "negative"),
        (lambda: fluid2phi.full(2**55, 0), MemoryError, "Cannot allocate"),
        (lambda: fluid2phi.full([2**40, 2**40], 0), ValueError, "too many"),
    ],
)
def test_bad_input_is_named(call, error, text):
    with pytest.raises(error, match=text):
        call()
