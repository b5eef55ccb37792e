import gc
import sys

import fluid2phi
import numpy as np
import pytest
from fluid2phi import Tensor
from support import ALL_TYPES, assert_same


class OldProducer:
    """Knows DLPack as it was before version 1."""

    def __init__(self, source):
        self.source = source

    def __dlpack__(self, stream=None):
        return self.source.__dlpack__()

    def __dlpack_device__(self):
        return self.source.__dlpack_device__()


@pytest.mark.parametrize("dtype", ALL_TYPES)
def test_memory_is_shared_both_ways(dtype):
    array = np.zeros((2, 3), dtype)
    tensor = fluid2phi.from_dlpack(array)
    tensor[0, 1] = 1
    np.from_dlpack(tensor)[1, 2] = 1
    assert_same(tensor, array)
    assert array.tolist() == [[0, 1, 0], [0, 0, 1]]


def test_each_side_keeps_the_other_alive_and_lets_go():
    view = np.from_dlpack(Tensor(np.arange(10**5)))
    gc.collect()
    Tensor(np.zeros(10**5, int))
    assert view[-1] == 10**5 - 1
    holders = sys.getrefcount(view)
    tensor = fluid2phi.from_dlpack(view)
    unused = tensor.__dlpack__()
    del tensor
    assert sys.getrefcount(view) == holders + 1
    del unused
    assert sys.getrefcount(view) == holders


def test_what_cannot_be_shared_is_copied_or_refused():
    array = np.arange(6.0).reshape(2, 3)
    for source in (array.T, array[:, ::-1], np.broadcast_to(array, (2, 3))):
        tensor = fluid2phi.from_dlpack(source)
        assert_same(tensor, source)
        tensor[:] = 0
        assert array.sum() == 15
        with pytest.raises(BufferError, match="must be copied"):
            fluid2phi.from_dlpack(source, copy=False)
    assert_same(fluid2phi.from_dlpack(array[:0]), array[:0])


def test_old_producers_and_consumers_work():
    assert_same(fluid2phi.from_dlpack(OldProducer(np.arange(3))), [0, 1, 2])
    assert np.from_dlpack(OldProducer(Tensor([4, 5]))).tolist() == [4, 5]


def test_a_tensor_stays_on_its_place(place):
    tensor = Tensor([1.0, 2.0], place=place)
    shared = fluid2phi.from_dlpack(OldProducer(tensor))
    shared[0] = 7
    assert shared.place == place
    assert np.from_dlpack(tensor, device="cpu").tolist() == [7, 2]


def test_refusals():
    capsule = Tensor([1]).__dlpack__()
    fluid2phi.from_dlpack(capsule)
    with pytest.raises(BufferError, match="used already"):
        fluid2phi.from_dlpack(capsule)
    with pytest.raises(BufferError, match="detach"):
        np.from_dlpack(Tensor([1.0], stop_gradient=False))
    with pytest.raises(BufferError, match="npu:0"):
        np.from_dlpack(Tensor([1], place="npu"))
    with pytest.raises(BufferError, match="cannot hold"):
        fluid2phi.from_dlpack(np.ones(1, "uint32"))
    with pytest.raises(TypeError, match="__dlpack__"):
        fluid2phi.from_dlpack([1])
