#pragma once

#include "funcs/engine.h"

namespace fluid2phi::kernels {

void Matmul(const Engine& engine, const phi::DenseTensor& x,
            const phi::DenseTensor& y, bool transpose_x, bool transpose_y,
            phi::DenseTensor* out);
void MatmulGrad(const Engine& engine, const phi::DenseTensor& x,
                const phi::DenseTensor& y, const phi::DenseTensor& out_grad,
                bool transpose_x, bool transpose_y, phi::DenseTensor* x_grad,
                phi::DenseTensor* y_grad);

}  // namespace fluid2phi::kernels
