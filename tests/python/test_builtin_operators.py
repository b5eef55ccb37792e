"""Each built-in operator against NumPy, on its fluid kernel and on its phi kernel."""

import fluid2phi
import numpy as np
import pytest
from fluid2phi import Tensor
from support import (
    LOGICAL_TYPES,
    assert_ran,
    assert_same,
    broadcastable_to,
    numeric_gradient,
    random_array,
    random_shape,
)

NUMBERS = ["int32", "int64", "float32", "float64"]
FLOATS = ["float32", "float64"]
FLUID_NUMBER = {
    "bool": 0,
    "int32": 2,
    "int64": 3,
    "float16": 4,
    "float32": 5,
    "float64": 6,
    "uint8": 20,
}
CASES = 25


@pytest.fixture
def run(path, place):
    def run(name, inputs, attrs=None, **options):
        outputs = fluid2phi.builtin.run(name, inputs, attrs, path, place=place, **options)
        assert_ran(name, path, place)
        return outputs

    return run


def broadcast_pair(rng, dtype):
    shape = random_shape(rng, least_rank=1)
    return [random_array(rng, broadcastable_to(rng, shape, least_rank=1), dtype) for _ in "xy"]


def divide(x, y):
    return x / y if x.dtype.kind == "f" else np.trunc(x / y).astype(x.dtype)


ELEMENTWISE = {"add": np.add, "sub": np.subtract, "mul": np.multiply, "div": divide}


def transposed(array, transpose):
    return np.swapaxes(array, -1, -2) if transpose and array.ndim > 1 else array


def matmul_case(rng, dtype):
    m, k, n = random_shape(rng, 3, 3)
    batch = random_shape(rng, most_rank=2)
    attrs = {"trans_x": bool(rng.integers(2)), "trans_y": bool(rng.integers(2))}
    x = random_array(
        rng, (k,) if rng.random() < 0.2 else (*broadcastable_to(rng, batch), m, k), dtype
    )
    y = random_array(
        rng, (k,) if rng.random() < 0.2 else (*broadcastable_to(rng, batch), k, n), dtype
    )

    def product(x, y):
        return np.atleast_1d(transposed(x, attrs["trans_x"]) @ transposed(y, attrs["trans_y"]))

    return (
        transposed(x, attrs["trans_x"]).copy(),
        transposed(y, attrs["trans_y"]).copy(),
        attrs,
        product,
    )


def sum_case(rng, dtype):
    x = random_array(rng, random_shape(rng, least_rank=1), dtype)
    axes = rng.permutation(x.ndim)[: rng.integers(1, x.ndim + 1)] - x.ndim * rng.integers(2)
    attrs = {
        "dim": axes.tolist(),
        "keep_dim": bool(rng.integers(2)),
        "reduce_all": rng.random() < 0.2,
    }

    def total(x):
        axis = None if attrs["reduce_all"] else tuple(axes)
        return np.atleast_1d(x.sum(axis, dtype=x.dtype, keepdims=attrs["keep_dim"]))

    return x, attrs, total


def concat_case(rng, dtype):
    shape = list(random_shape(rng, least_rank=1, most_rank=3))
    axis = int(rng.integers(-len(shape), len(shape)))
    parts = []
    for _ in range(rng.integers(1, 4)):
        shape[axis] = rng.integers(0, 4)
        parts.append(random_array(rng, shape, dtype))
    return parts, axis


@pytest.mark.parametrize("dtype", LOGICAL_TYPES)
def test_logical_operators(run, dtype):
    rng = np.random.default_rng(1)
    for _ in range(CASES):
        x, y = (a * (rng.random(a.shape) < 0.6) for a in broadcast_pair(rng, dtype))
        for name in ("logical_and", "logical_or", "logical_xor"):
            assert_same(run(name, {"X": x, "Y": y})["Out"], getattr(np, name)(x, y))
        assert_same(run("logical_not", {"X": x})["Out"], np.logical_not(x))
        assert fluid2phi.last_kernel().dtype == dtype


def test_nan_is_true_and_negative_zero_is_false(run):
    x = np.array([np.nan, -0.0, np.inf, 1e-40], "float32")
    assert_same(run("logical_not", {"X": x})["Out"], [False, True, False, False])


@pytest.mark.parametrize("dtype", NUMBERS)
@pytest.mark.parametrize("name", ELEMENTWISE)
def test_elementwise(run, name, dtype):
    rng = np.random.default_rng(2)
    for _ in range(CASES):
        x, y = broadcast_pair(rng, dtype)
        y[y == 0] = 3
        assert_same(run(f"elementwise_{name}", {"X": x, "Y": y})["Out"], ELEMENTWISE[name](x, y))


def test_elementwise_axis_places_the_shorter_input(run):
    long, short = np.arange(24.0).reshape(2, 3, 4), np.array([1.0, 2.0, 3.0])
    assert_same(
        run("elementwise_sub", {"X": long, "Y": short}, {"axis": 1})["Out"], long - short[:, None]
    )
    assert_same(
        run("elementwise_sub", {"X": short, "Y": long}, {"axis": 1})["Out"], short[:, None] - long
    )
    inputs = {"X": long, "Y": short, "Out@GRAD": long}
    assert_same(
        run("elementwise_mul_grad", inputs, {"axis": 1})["Y@GRAD"], (long * long).sum((0, 2))
    )


@pytest.mark.parametrize("source", FLUID_NUMBER)
def test_cast(run, source):
    x = np.abs(random_array(np.random.default_rng(3), (3, 7), source))
    for target, number in FLUID_NUMBER.items():
        assert_same(run("cast", {"X": x}, {"out_dtype": number})["Out"], x.astype(target))


@pytest.mark.parametrize("dtype", NUMBERS)
def test_scale_and_sign(run, dtype):
    x = random_array(np.random.default_rng(4), (5, 9), dtype)
    x[0, 0] = 0
    assert_same(run("sign", {"X": x})["Out"], np.sign(x))
    assert_same(run("scale", {"X": x}, {"scale": 3, "bias": -2})["Out"], x * 3 - 2, close=True)
    attrs = {"bias": -2, "bias_after_scale": False}
    assert_same(
        run("scale", {"X": x, "ScaleTensor": np.array([5], dtype)}, attrs)["Out"],
        (x - 2) * 5,
        close=True,
    )


@pytest.mark.parametrize("dtype", FLOATS)
def test_exp(run, dtype):
    x = np.append(np.linspace(-5, 5, 37), [np.nan, -np.inf]).astype(dtype)
    np.testing.assert_allclose(
        run("exp", {"X": x})["Out"].numpy(), np.exp(x), rtol=4 * np.finfo(dtype).eps, strict=True
    )


@pytest.mark.parametrize("dtype", FLUID_NUMBER)
def test_fill_constant(run, dtype):
    attrs = {"shape": [2, 3], "dtype": FLUID_NUMBER[dtype], "value": 7.0}
    assert_same(run("fill_constant", {}, attrs)["Out"], np.full((2, 3), 7, dtype))
    inputs = {
        "ShapeTensorList": [np.array([4], "int32"), np.array([1])],
        "ValueTensor": np.ones(1, dtype),
    }
    assert_same(run("fill_constant", inputs, attrs)["Out"], np.ones((4, 1), dtype))
    assert_same(
        run("fill_constant", {"ShapeTensor": np.array([0, 2])}, attrs)["Out"],
        np.ones((0, 2), dtype),
    )


def test_fill_constant_keeps_every_digit_of_its_text(run):
    assert (
        run("fill_constant", {}, {"dtype": 3, "str_value": str(2**53 + 1)})["Out"].item()
        == 2**53 + 1
    )
    assert_same(run("fill_constant", {}, {"dtype": 6, "str_value": "0.1"})["Out"], [0.1])


@pytest.mark.parametrize("dtype", FLUID_NUMBER)
def test_reshape_and_flatten(run, dtype):
    x = random_array(np.random.default_rng(5), (2, 3, 4), dtype)
    outputs = run("reshape2", {"X": x}, {"shape": [0, -1, 2]})
    assert_same(outputs["Out"], x.reshape(2, 6, 2))
    assert outputs["XShape"].shape == (0, 2, 3, 4)
    assert_same(
        run("reshape2", {"X": x, "ShapeTensor": [np.array([-1]), np.array([8])]})["Out"],
        x.reshape(3, 8),
    )
    assert_same(
        run("flatten_contiguous_range", {"X": x}, {"start_axis": 0, "stop_axis": -2})["Out"],
        x.reshape(6, 4),
    )


@pytest.mark.parametrize("dtype", NUMBERS)
def test_reduce_sum_dot_and_concat(run, dtype):
    rng = np.random.default_rng(6)
    for _ in range(CASES):
        x, attrs, total = sum_case(rng, dtype)
        assert_same(run("reduce_sum", {"X": x}, attrs)["Out"], total(x), close=True)
        shape = random_shape(rng, 1, 2)
        x, y = random_array(rng, shape, dtype), random_array(rng, shape, dtype)
        assert_same(
            run("dot", {"X": x, "Y": y})["Out"], (x * y).sum(-1, dtype, keepdims=True), close=True
        )
        parts, axis = concat_case(rng, dtype)
        assert_same(run("concat", {"X": parts}, {"axis": axis})["Out"], np.concatenate(parts, axis))
        assert_same(
            run("concat", {"X": parts, "AxisTensor": np.array([axis])})["Out"],
            np.concatenate(parts, axis),
        )


def test_reduce_sum_casts_before_it_sums(run):
    assert_same(run("reduce_sum", {"X": np.ones((3, 2), bool)}, {"out_dtype": 3})["Out"], [3, 3])
    assert_same(
        run("reduce_sum", {"X": np.array([0.6, 0.6])}, {"out_dtype": 2})["Out"],
        np.zeros(1, "int32"),
    )


@pytest.mark.parametrize("dtype", FLOATS)
def test_matmul(run, dtype):
    rng = np.random.default_rng(7)
    for _ in range(4 * CASES):
        x, y, attrs, product = matmul_case(rng, dtype)
        assert_same(run("matmul_v2", {"X": x, "Y": y}, attrs)["Out"], product(x, y), close=True)


@pytest.mark.parametrize("dtype", ["bool", "int32", "int64", "float16", "float32", "float64"])
def test_set_value(run, dtype):
    rng = np.random.default_rng(8)
    for _ in range(4 * CASES):
        x = random_array(rng, random_shape(rng, least_rank=1), dtype)
        attrs = {
            name: [] for name in ("axes", "starts", "ends", "steps", "decrease_axes", "none_axes")
        }
        index = []
        for axis, size in enumerate(x.shape):
            if rng.random() < 0.15:
                attrs["none_axes"].append(axis)
                index.append(None)
            start, end = rng.integers(-size - 2, size + 3, 2).tolist()
            step = int(rng.choice([1, 1, 2, 3, -1, -2]))
            if size > 0 and rng.random() < 0.25:
                start, end, step = start % size, start % size + 1, 1
                attrs["decrease_axes"].append(axis)
                index.append(start)
            else:
                index.append(slice(start, None if step < 0 and end < 0 else end, step))
            for name, number in zip(
                ("axes", "starts", "ends", "steps"), (axis, start, end, step), strict=True
            ):
                attrs[name].append(number)
        expected = x.copy()
        value = random_array(rng, broadcastable_to(rng, expected[tuple(index)].shape), dtype)
        expected[tuple(index)] = value
        starts = [np.array([start]) for start in attrs["starts"]]
        inputs = {"Input": x, "ValueTensor": value, "StartsTensorList": starts}
        assert_same(run("set_value", inputs, attrs | {"starts": []})["Out"], expected)
        values = {"fp64_values": value.astype(float).ravel().tolist(), "shape": value.shape}
        assert_same(run("set_value", {"Input": x}, attrs | values)["Out"], expected)


def check_gradients(run, name, function, arrays, attrs):
    inputs = dict(zip("XY", arrays, strict=False))
    saved = run(name, inputs, attrs)
    weights = np.random.default_rng(9).uniform(-1, 1, saved["Out"].shape)
    inputs |= saved | {"Out@GRAD": weights}
    together = run(f"{name}_grad", inputs, attrs)
    for which, slot in enumerate(["X@GRAD", "Y@GRAD"][: len(arrays)]):
        expected = numeric_gradient(function, arrays, which, weights)
        alone = run(f"{name}_grad", inputs, attrs, outputs=[slot])
        assert list(alone) == [slot]
        for gradients in (together, alone):
            np.testing.assert_allclose(gradients[slot].numpy(), expected, atol=1e-5, strict=True)


@pytest.mark.parametrize("name", ELEMENTWISE)
def test_elementwise_gradients(run, name):
    rng = np.random.default_rng(10)
    for _ in range(8):
        x, y = broadcast_pair(rng, "float64")
        check_gradients(run, f"elementwise_{name}", ELEMENTWISE[name], [x, y + 5], {})


def test_gradients_of_sums_and_products(run):
    rng = np.random.default_rng(11)
    for _ in range(CASES):
        x, y, attrs, product = matmul_case(rng, "float64")
        check_gradients(run, "matmul_v2", product, [x, y], attrs)
        x, attrs, total = sum_case(rng, "float64")
        check_gradients(run, "reduce_sum", total, [x], attrs)
    for shape in ((5,), (3, 4)):
        check_gradients(
            run,
            "dot",
            lambda x, y: (x * y).sum(-1, keepdims=True),
            [rng.random(shape), rng.random(shape)],
            {},
        )


def test_gradients_of_exp_and_the_shape_operators(run):
    rng = np.random.default_rng(12)
    x = rng.random((2, 3, 2))
    check_gradients(run, "exp", np.exp, [x], {})
    check_gradients(run, "reshape2", lambda x: x.reshape(4, 3), [x], {"shape": [4, 3]})
    check_gradients(
        run, "flatten_contiguous_range", lambda x: x.reshape(2, 6), [x], {"stop_axis": 2}
    )
    for _ in range(CASES):
        parts, axis = concat_case(rng, "float32")
        inputs = {"X": parts, "Out@GRAD": -np.concatenate(parts, axis)}
        for gradient, part in zip(
            run("concat_grad", inputs, {"axis": axis})["X@GRAD"], parts, strict=True
        ):
            assert_same(gradient, -part)


def test_sequences_follow_their_rows(run):
    x = Tensor(np.ones((3, 2)), lod=[[0, 1, 3]])
    assert run("exp", {"X": x})["Out"].lod == [[0, 1, 3]]
    assert run("concat", {"X": [x, x]})["Out"].lod == [[0, 1, 3, 4, 6]]
    assert run("concat", {"X": [x, x]}, {"axis": 1})["Out"].lod == [[0, 1, 3]]
    assert run("reshape2", {"X": x}, {"shape": [6]})["Out"].lod == []
    assert run("reduce_sum", {"X": x}, {"dim": [1]})["Out"].lod == [[0, 1, 3]]
    assert run("reduce_sum", {"X": x})["Out"].lod == []


ONES = np.ones((2, 3))


@pytest.mark.parametrize(
    ("name", "inputs", "attrs"),
    [
        ("logical_and", {"X": ONES, "Y": np.ones(2)}, {}),
        ("elementwise_add", {"X": ONES, "Y": ONES.astype("float32")}, {}),
        ("elementwise_add", {"X": ONES, "Y": np.ones(3)}, {"axis": 2}),
        ("elementwise_mul_grad", {"X": ONES, "Y": ONES, "Out@GRAD": ONES[0]}, {}),
        ("exp_grad", {"Out": ONES, "Out@GRAD": ONES[0]}, {}),
        ("dot", {"X": ONES, "Y": ONES.T}, {}),
        ("dot", {"X": ONES[None], "Y": ONES[None]}, {}),
        ("matmul_v2", {"X": ONES, "Y": ONES}, {}),
        ("matmul_v2_grad", {"X": ONES, "Y": ONES.T, "Out@GRAD": ONES}, {}),
        ("reshape2", {"X": ONES}, {"shape": [4, -1]}),
        ("reshape2", {"X": ONES}, {"shape": [-1, -1]}),
        ("flatten_contiguous_range", {"X": ONES}, {"start_axis": 1, "stop_axis": 0}),
        ("reduce_sum", {"X": ONES}, {"dim": [2]}),
        ("reduce_sum", {"X": ONES}, {"dim": [1, -1]}),
        ("concat", {"X": [ONES, ONES.T]}, {}),
        ("concat_grad", {"X": [ONES, ONES], "Out@GRAD": ONES}, {}),
        ("fill_constant", {}, {"shape": [2, -3]}),
        ("fill_constant", {}, {"str_value": "seven"}),
        ("set_value", {"Input": ONES, "ValueTensor": np.ones(2)}, {}),
        ("set_value", {"Input": ONES}, {"shape": [3], "fp32_values": [1]}),
    ],
)
def test_both_paths_reject(path, name, inputs, attrs):
    with pytest.raises(ValueError, match="InvalidArgument"):
        fluid2phi.builtin.run(name, inputs, attrs, path)


def test_integer_division_by_zero_is_an_error(path):
    with pytest.raises(ValueError, match="zero"):
        fluid2phi.builtin.run(
            "elementwise_div", {"X": np.ones(10**5, int), "Y": np.arange(10**5)[::-1]}, path=path
        )
