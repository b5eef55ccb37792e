import numpy as np
from op_test import OpTest


class TestRotate(OpTest):
    def setUp(self):
        self.op_type = "rotate"
        x = np.arange(12, dtype="float32").reshape(4, 3)
        rotation = np.array([[0.6, -0.8, 0], [0.8, 0.6, 0], [0, 0, 1]], "float32")
        self.inputs = {"X": x, "Rotation": rotation}
        self.outputs = {"Out": x @ rotation.T}

    def test_output(self):
        self.check_output()
