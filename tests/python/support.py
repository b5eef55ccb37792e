import fluid2phi
import numpy as np

LOGICAL_TYPES = ["bool", "int8", "int16", "int32", "int64", "float32", "float64"]
REAL_TYPES = [*LOGICAL_TYPES, "uint8", "float16"]
ALL_TYPES = [*REAL_TYPES, "complex64", "complex128"]


def random_array(rng, shape, dtype):
    dtype = np.dtype(dtype)
    if dtype.kind == "b":
        return np.asarray(rng.random(shape) < 0.5)
    if dtype.kind in "iu":
        return np.asarray(rng.integers(0 if dtype.kind == "u" else -9, 10, shape), dtype)
    values = rng.uniform(-4, 4, shape)
    return np.asarray(
        values + 1j * rng.uniform(-4, 4, shape) if dtype.kind == "c" else values, dtype
    )


def random_shape(rng, least_rank=0, most_rank=4):
    sizes = rng.choice(
        [0, 1, 2, 3, 4, 5, 8],
        rng.integers(least_rank, most_rank + 1),
        p=[0.03, 0.17, 0.2, 0.2, 0.15, 0.15, 0.1],
    )
    return tuple(sizes.tolist())


def broadcastable_to(rng, shape, least_rank=0):
    kept = shape[rng.integers(0, max(len(shape) - least_rank, 0) + 1) :]
    return tuple(1 if rng.random() < 0.3 else size for size in kept)


def assert_same(tensor, expected, close=False):
    """Equal in shape, type and values. `close` allows for another order of rounding."""
    actual, expected = tensor.numpy(), np.asarray(expected)
    assert (actual.shape, actual.dtype) == (expected.shape, expected.dtype)
    if close and expected.dtype.kind == "f":
        tolerance = {2: 4e-3, 4: 1e-5, 8: 1e-12}[expected.dtype.itemsize]
        scale = np.abs(expected).max(initial=1)
        np.testing.assert_allclose(actual, expected, rtol=tolerance, atol=tolerance * scale)
    else:
        np.testing.assert_array_equal(actual, expected)


def assert_ran(name, path, place):
    kernel = fluid2phi.last_kernel()
    assert (kernel.name, kernel.path, kernel.place) == (name, path, place)


def numeric_gradient(function, arrays, which, weights):
    """Of sum(weights * function(*arrays)), by central differences in float64."""
    step = 1e-6
    gradient = np.zeros_like(arrays[which])
    for at in np.ndindex(gradient.shape):
        for sign in (1, -1):
            moved = [array.copy() for array in arrays]
            moved[which][at] += sign * step
            gradient[at] += sign * np.sum(weights * function(*moved)) / (2 * step)
    return gradient
