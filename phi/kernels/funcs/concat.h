#pragma once

#include <vector>

#include "funcs/engine.h"

namespace fluid2phi::kernels {

void Concat(const Engine& engine, const std::vector<const phi::DenseTensor*>& x,
            int64_t axis, phi::DenseTensor* out);
void ConcatGrad(const Engine& engine,
                const std::vector<const phi::DenseTensor*>& x,
                const phi::DenseTensor& out_grad, int64_t axis,
                const std::vector<phi::DenseTensor*>& x_grad);

}  // namespace fluid2phi::kernels
