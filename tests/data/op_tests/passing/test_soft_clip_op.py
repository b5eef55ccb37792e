# Tests of an example operator, written for the old Paddle on purpose.
import unittest

import numpy as np
import paddle
import paddle.fluid as fluid
import paddle.fluid.core as core
from op_test import OpTest

paddle.enable_static()


class TestSoftClip(OpTest):
    def setUp(self):
        self.op_type = "soft_clip"
        self.x = np.random.uniform(-3, 3, (4, 5)).astype(np.float)
        self.inputs = {"X": self.x}
        self.attrs = {"limit": 2, "use_cudnn": False}
        self.outputs = {"Out": self.x / np.sqrt(1 + (self.x / 2) ** 2)}

    def test_output(self):
        self.check_output()

    def test_gradient(self):
        self.check_grad(["X"], "Out")

    def test_given_gradient(self):
        above = np.random.random(self.x.shape)
        self.check_grad(
            ["X"],
            "Out",
            user_defined_grads=[above / (1 + (self.x / 2) ** 2) ** 1.5],
            user_defined_grad_outputs=[above],
        )

    def test_with_an_executor(self):
        fluid.Executor(fluid.CPUPlace()).run()

    @unittest.skipIf(not core.is_compiled_with_cuda(), "no CUDA")
    def test_on_the_gpu(self):
        self.check_output_with_place(core.CUDAPlace(0), atol=1e-6)


class Model(paddle.nn.Layer):
    pass


class TestSoftClipLayer(unittest.TestCase):
    def test_layer(self):
        Model()
