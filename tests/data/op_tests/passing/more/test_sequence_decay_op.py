# Tests of an example operator, written for the old Paddle on purpose.
import numpy as np
from paddle.fluid.tests.unittests.op_test import OpTest


class TestSequenceDecay(OpTest):
    lengths = (2, 0, 3)

    def setUp(self):
        self.op_type = "sequence_decay"
        x = np.random.random((5, 3)).astype("float32")
        out = 0.75 * x
        for row in (1, 3, 4):
            out[row] += 0.25 * out[row - 1]
        self.inputs = {"X": (x, [[2, 0, 3]])}
        self.attrs = {"rate": np.float32(0.25)}
        self.outputs = {"Out": (out, [list(self.lengths)])}

    def test_output(self):
        self.check_output()

    def test_gradient(self):
        self.check_grad(["X"], ["Out"], max_relative_error=0.01)
