import fluid2phi
import numpy as np
import pytest
from fluid2phi import Tensor
from support import assert_ran, assert_same


@pytest.mark.parametrize("device", ["npu:0", "mlu:3", "xpu:1", "gpu_pinned"])
def test_a_place_without_kernels_computes_on_the_cpu_and_says_so(device):
    tensor = Tensor([1.0, 2.0, 3.0], place=device)
    alias = tensor.detach()
    tensor[Tensor([1], place=device) :] = Tensor([5.0], place="npu:2")
    assert_ran("set_value_with_tensor", "phi", "cpu")
    assert_same(alias, [1.0, 5.0, 5.0])
    assert_same(tensor[tensor > 2] * 2, [10.0, 10.0])
    assert tensor[0].place == tensor.place == device


def test_tensors_move_between_any_two_places(place):
    tensor = Tensor(np.arange(5))
    for target in ("npu:1", "npu:2", "mlu:1", place, "gpu_pinned", "xpu:0", "cpu"):
        tensor = tensor.to(target)
        assert tensor.place == target
    assert_same(tensor, np.arange(5))


def test_two_devices_do_not_mix():
    with pytest.raises(ValueError, match="npu:0 and on npu:1"):
        Tensor([1], place="npu:0") + Tensor([1], place="npu:1")
    with pytest.raises(RuntimeError, match="no device npu:4"):
        Tensor([1], place="npu:4")


def test_nothing_is_emulated_unless_asked(python):
    program = """
        import fluid2phi as f
        print(f.device_count("npu"), f.emulate_devices(), f.device_count("npu"))
    """
    assert python(program) == "0 ['npu', 'mlu', 'xpu'] 4"


def test_a_missing_gpu_is_explained(python):
    program = """
        import fluid2phi
        try:
            fluid2phi.Tensor([1], place="gpu")
        except RuntimeError as error:
            print(error)
    """
    assert python(program, CUDA_VISIBLE_DEVICES="").startswith("There is no device gpu:0. CUDA ")


def test_a_file_that_is_no_plugin_is_refused(tmp_path):
    with pytest.raises(RuntimeError, match=r"missing\.so"):
        fluid2phi.load_device_plugin(tmp_path / "missing.so")
    with pytest.raises(ValueError, match="not a device plug-in"):
        fluid2phi.load_device_plugin(f"{fluid2phi.get_lib()}/libfluid2phi_phi.so")


def test_an_operator_runs_on_the_gpu_that_was_asked_for(path):
    if fluid2phi.device_count("gpu") < 2:
        pytest.skip("needs two GPUs")
    inputs = {"X": Tensor([0.0, 1.0], place="gpu:0")}
    out = fluid2phi.builtin.run("logical_not", inputs, path=path, place="gpu:1")["Out"]
    assert_ran("logical_not", path, "gpu:1")
    assert_same(out, [True, False])
