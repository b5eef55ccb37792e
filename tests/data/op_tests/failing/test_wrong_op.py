# Tests that expect what the example operators do not compute.
import numpy as np
from op_test import OpTest


class TestWrong(OpTest):
    def setUp(self):
        self.op_type = "soft_clip"
        self.x = np.full((2, 3), 0.75, "float32")
        self.inputs = {"X": (self.x, [[1, 1]])}
        self.outputs = {"Out": np.full((2, 3), 0.6001)}

    def test_close_enough(self):
        self.check_output(atol=1e-3)

    def test_broadcast(self):
        self.outputs = {"Out": [0.6]}
        self.check_output()

    def test_unchecked(self):
        self.check_output(no_check_set=["Out"])

    def test_value(self):
        self.check_output()

    def test_shape(self):
        self.outputs = {"Out": np.full((3, 2), 0.6)}
        self.check_output()

    def test_lod(self):
        self.outputs = {"Out": (np.full((2, 3), 0.6), [[2]])}
        self.check_output()

    def test_rejected(self):
        self.attrs = {"limit": -1.0}
        self.check_output()

    def test_given_gradient(self):
        self.check_grad(["X"], "Out", user_defined_grads=[np.ones((2, 3))])

    def test_coarse_step(self):
        self.check_grad(["X"], "Out", numeric_grad_delta=2)

    def test_attribute_of_another_type(self):
        self.attrs = {"limit": "high"}
        self.check_output()

    def test_other_operator(self):
        self.op_type = "hard_clip"
        self.check_output()
