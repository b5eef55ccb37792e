file(APPEND ${pybind_file} "USE_OP(shift_up);\nUSE_OP(shift_down);\nUSE_OP(triple);\n")
