#pragma once

#include "funcs/rows.h"

namespace fluid2phi::kernels {

using RowFunction = void (*)(const Row&);

// Copies operand 1 to operand 0.
RowFunction RowCopier(phi::DataType to, phi::DataType from);

}  // namespace fluid2phi::kernels
