import os

import fluid2phi
import numpy as np
import pytest
from fluid2phi import Tensor
from support import (
    ALL_TYPES,
    REAL_TYPES,
    assert_ran,
    assert_same,
    broadcastable_to,
    random_array,
    random_shape,
)


@pytest.fixture
def route(path):
    fluid2phi.set_route("set_value", path)
    yield path
    fluid2phi.set_route("set_value", "auto")


def random_item(rng, sizes, picks, place):
    """One entry of an index, at times wrong: for NumPy, for a Tensor, and the axes it takes."""
    size = sizes[0]
    kind = rng.choice(["integer", "slice", "list", "mask"], p=[0.25, 0.5, 0.15, 0.1])
    reach = max(size + int(rng.random() < 0.05), 1)
    if kind == "integer":
        number = int(rng.integers(-reach, reach))
        forms = [
            number,
            np.int64(number),
            np.int8(number),
            np.array(number),
            Tensor(number, place=place),
        ]
        return number, forms[rng.integers(len(forms))], 1
    if kind == "slice":
        bounds = [
            None if rng.random() < 0.35 else int(rng.integers(-size - 2, size + 3)) for _ in "ab"
        ]
        bounds.append([None, 1, 2, 3, -1, -1, -2][rng.integers(7)])
        ours = [
            Tensor([bound], place=place) if bound is not None and rng.random() < 0.2 else bound
            for bound in bounds
        ]
        return slice(*bounds), slice(*ours), 1
    if kind == "list":
        array = rng.integers(-reach, reach, broadcastable_to(rng, picks) or (1,)).astype(
            rng.choice(["int32", "int64"])
        )
    else:
        array = rng.random((reach, *sizes[1 : rng.integers(1, len(sizes) + 1)])) < rng.choice(
            [0.1, 0.5, 1]
        )
    forms = [
        array,
        Tensor(array),
        Tensor(array, place=place),
        array.tolist() if array.size else array,
    ]
    return array, forms[rng.integers(len(forms))], array.ndim if kind == "mask" else 1


def random_index(rng, shape, place):
    picks = random_shape(rng, 1, 2)
    theirs, ours, axis, has_ellipsis = [], [], 0, False
    while rng.random() < (0.85 if axis < len(shape) else 0.3):
        choice = rng.random()
        if choice < 0.12 or axis == len(shape):
            item = same = None if rng.random() < 0.8 else bool(rng.random() < 0.8)
        elif choice < 0.24 and not has_ellipsis:
            item = same = ...
            has_ellipsis = True
            axis += int(rng.integers(0, len(shape) - axis + 1))
        else:
            item, same, taken = random_item(rng, shape[axis:], picks, place)
            axis += taken
        theirs.append(item)
        ours.append(same)
    if has_ellipsis:
        rest = [slice(None)] * (len(shape) - axis)
        theirs, ours = theirs + rest, ours + rest
    if len(ours) == 1 and rng.random() < 0.5:
        return theirs[0], ours[0]
    return tuple(theirs), tuple(ours)


def random_value(rng, shape, dtype, place):
    kind = rng.choice(["python", "numpy", "array", "strided", "tensor", "list"])
    other = rng.choice(REAL_TYPES) if rng.random() < 0.5 else dtype
    array = random_array(
        rng, () if kind in ("python", "numpy") else broadcastable_to(rng, shape), other
    )
    if dtype == "uint8" and array.dtype.kind != "b":
        array = np.asarray(np.abs(array))
    if kind == "tensor":
        return array, Tensor(array, place=place if rng.random() < 0.7 else "cpu")
    if kind == "strided":
        array = np.stack([array, array], -1).T.copy().T[..., 1]
    value = (
        array[()]
        if kind == "numpy"
        else array.tolist()
        if kind in ("python", "list") and array.size
        else array
    )
    return value, value


@pytest.mark.parametrize("dtype", ALL_TYPES)
def test_reads_and_writes_agree_with_numpy(dtype, place, route):
    rng = np.random.default_rng([ALL_TYPES.index(dtype), 35701])
    written = rejected = 0
    for _ in range(600):
        array = random_array(rng, random_shape(rng), dtype)
        tensor = Tensor(array, place=place)
        theirs, ours = random_index(rng, array.shape, place)
        try:
            part = array[theirs]
        except IndexError:
            with pytest.raises(IndexError):
                tensor[ours]
            with pytest.raises(IndexError):
                tensor[ours] = 1
            rejected += 1
        else:
            if part.ndim > 8:
                continue
            assert_same(tensor[ours], part)
            for_numpy, for_tensor = random_value(rng, part.shape, dtype, place)
            array[theirs] = for_numpy
            tensor[ours] = for_tensor
            kernel = fluid2phi.last_kernel()
            assert (kernel.path, kernel.place) == (route, place if route == "phi" else "cpu")
            assert tensor.inplace_version == 1
            written += part.size > 0
        assert_same(tensor, array)
        assert tensor.place == place
    assert written > 300
    assert rejected > 5


@pytest.mark.parametrize("step", [1, -1, -3])
def test_the_last_write_of_a_list_on_the_tensors_place_stays(step, place):
    rng = np.random.default_rng(3)
    array = np.zeros((3, 3 * 1024), "int32")
    tensor = Tensor(array, place=place)
    at = rng.integers(-1024, 1024, 9000)
    values = np.arange(at.size, dtype="int32")
    array[::step, at] = values
    tensor[::step, Tensor(at, place=place)] = Tensor(values, place=place)
    assert_same(tensor, array)
    assert_same(tensor[::step, Tensor(at, place=place)], array[::step, at])

    at[-1] = 3 * 1024
    with pytest.raises(IndexError, match="Index 3072 is out of bounds"):
        tensor[::step, Tensor(at, place=place)] = 0
    assert_same(tensor, array)


@pytest.mark.parametrize("dtype", ["uint8", "float16", "float32", "complex128"])
def test_tensors_large_enough_for_threads_and_wide_loads(dtype, place):
    rng = np.random.default_rng(2)
    array = random_array(rng, (257, 520), dtype)
    tensor = Tensor(array, place=place)
    rows, mask = rng.integers(-257, 257, 700), rng.random(array.shape) < 0.5
    scattered = (rng.integers(0, 257, 30001), rng.integers(0, 520, 30001))
    for index in (
        np.s_[:],
        np.s_[:, 16:-8],
        np.s_[3:, 1:-2],
        np.s_[::-2, ::-3],
        rows,
        np.s_[:, rows],
        mask,
        mask[:, 0],
        scattered,
    ):
        assert_same(tensor[index], array[index])
        for value in (3, random_array(rng, array[index].shape, dtype)):
            array[index] = tensor[index] = value
            assert_same(tensor, array)


def test_a_long_fill_with_ragged_ends(place):
    array = np.zeros(2**20 + 40, "int16")
    tensor = Tensor(array, place=place)
    array[3:-6] = tensor[3:-6] = 258
    assert_same(tensor, array)


@pytest.mark.parametrize("value", [2.5, 3, np.float32(1), np.ones(2), Tensor([1.0])])
def test_a_slice_is_written_by_set_value_in_place(value, place):
    tensor = Tensor(np.zeros((3, 4), "float32"), place=place)
    alias = tensor.detach()
    tensor[1, Tensor([1]) : np.int32(3)] = value
    assert_ran("set_value" if np.ndim(value) == 0 else "set_value_with_tensor", "phi", place)
    assert np.count_nonzero(alias.numpy()[1, 1:3]) == np.count_nonzero(alias.numpy()) == 2
    assert alias.inplace_version == 1


def test_the_source_may_be_the_target(place, route):
    array = np.arange(36).reshape(6, 6) % 6
    tensor = Tensor(array, place=place)
    for index in (np.s_[:, ::-1], np.s_[:], [5, 4, 3, 2, 1, 0]):
        array[index] = array.copy()
        tensor[index] = tensor
        assert_same(tensor, array)
    line = Tensor([1, 2, 0], place=place)
    line[line] = [7, 8, 9]
    assert_same(line, [9, 7, 8])


@pytest.mark.parametrize(
    ("to", "source"),
    [
        (np.s_[1:], np.s_[:-1]),
        (np.s_[:-1], np.s_[1:]),
        (np.s_[::2], np.s_[:50000]),
        (np.s_[:], np.s_[::-1]),
    ],
)
def test_the_source_may_be_a_numpy_view_of_the_target(to, source):
    array = np.arange(100000)
    tensor = Tensor(array)
    tensor[to] = np.from_dlpack(tensor)[source]
    array[to] = array[source].copy()
    assert_same(tensor, array)


def test_float64_is_rounded_to_float16_once(place):
    just_above_a_tie = 1 + 2.0**-11 + 2.0**-40
    values = np.array([just_above_a_tie, -just_above_a_tie, 65519.999999, 2.0**-25 + 2.0**-70])
    tensor = Tensor(np.zeros(4, "float16"), place=place)
    tensor[:] = Tensor(values, place=place)
    assert_same(tensor, values.astype("float16"))
    tensor[1] = just_above_a_tie
    assert tensor[1].item() == 1 + 2.0**-10


def test_int64_keeps_every_bit(place):
    tensor = Tensor([0], place=place)
    tensor[0] = 2**53 + 1
    assert tensor.item() == 2**53 + 1


def test_huge_bounds_and_steps_are_clamped():
    array = np.arange(5)
    for index in (
        np.s_[-(10**30) : 10**30],
        np.s_[:: 10**30],
        np.s_[:: -(10**30)],
        np.s_[: -(10**30) : -1],
    ):
        assert_same(Tensor(array)[index], array[index])


@pytest.mark.parametrize(
    ("index", "value"),
    [
        (2, 0),
        (-3, 0),
        (10**30, 0),
        ((0, 0, 0), 0),
        ((..., ...), 0),
        (1.5, 0),
        ("a", 0),
        (np.ones(2), 0),
        ([0, 5], 0),
        (([0, 1], [0, 1, 2]), 0),
        ([True], 0),
        (np.s_[::0], 0),
        (np.s_[1.5:], 0),
        (0, [1, 2]),
        ([0, 1], np.ones((3, 3))),
        (np.ones((2, 3), bool), np.ones(5)),
        (0, 300),
        (0, np.int64(300)),
        (0, float("nan")),
        (0, 1j),
        (0, None),
        (0, "a"),
        (0, [[1], [2, 3]]),
    ],
    ids=repr,
)
def test_a_bad_write_raises_what_numpy_does_and_changes_nothing(index, value, place, route):
    array = np.arange(6, dtype="int8").reshape(2, 3)
    tensor = Tensor(array, place=place)
    with pytest.raises((IndexError, OverflowError, TypeError, ValueError)) as theirs:
        array.copy()[index] = value
    with pytest.raises(theirs.type):
        tensor[index] = value
    assert_same(tensor, array)
    assert tensor.inplace_version == 0


@pytest.mark.parametrize("bound", [Tensor([1.0]), Tensor([1, 2])])
def test_a_slice_bound_is_one_integer(bound):
    with pytest.raises(TypeError, match="integer tensor of one element"):
        Tensor([1, 2, 3])[bound:]


def test_a_leaf_that_needs_a_gradient_cannot_be_written(route):
    leaf = Tensor([1.0, 2.0], stop_gradient=False)
    with pytest.raises(ValueError, match="leaf"):
        leaf[0] = 5
    assert_same(leaf, [1.0, 2.0])
    leaf.detach()[0] = 5
    assert (leaf[0].item(), leaf.inplace_version) == (5, 1)


def test_the_environment_chooses_the_legacy_path(python):
    program = (
        "import fluid2phi as f; t = f.Tensor([1]); t[0] = 2; print(f.last_kernel().path, t.item())"
    )
    assert python(program, FLUID2PHI_ROUTE="set_value=legacy") == "legacy 2"


def test_assignment_allocates_nothing_that_grows_with_the_tensor(python):
    growth = python("""
        import resource, numpy as np, fluid2phi
        def peak(): return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
        n = 2**24
        same, wide, mask = np.ones(n, "float32"), np.ones(n), np.ones(n, bool)
        tensor, other = fluid2phi.Tensor(same), fluid2phi.Tensor(same)
        before = peak()
        for value in (2.0, same, wide, same[::-1], other):
            tensor[:] = value
            tensor[::-1] = value
            tensor[mask] = value
        tensor[1:] = np.from_dlpack(tensor)[:-1]
        print((peak() - before) / n)
        tensor[:] = tensor[::-1]
        print((peak() - before) / n)
    """)
    bytes_per_element, with_a_read = map(float, growth.split())
    assert bytes_per_element < 0.2
    assert with_a_read > 3


def test_elements_past_two_to_the_32_are_reached(place, request):
    if "emulated" in request.node.name:
        pytest.skip("too large for the emulated GPU")
    if os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") < 12 * 2**30:
        pytest.skip("needs 12 GiB of memory")
    tensor = fluid2phi.full((2**16 + 1, 2**16), 0, "int8", place)
    tensor[:, 1:] = 1
    tensor[[-1], [-2]] = 5
    assert_same(tensor[-2:, ::-1][:, :3], np.array([[1, 1, 1], [1, 5, 1]], "int8"))
    assert tensor[:, 0].sum().item() == 0
