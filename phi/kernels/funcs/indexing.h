// The bodies of the kernels in fluid2phi/indexing.h and of set_value. A write
// checks everything before it changes anything.
#pragma once

#include <vector>

#include "funcs/engine.h"
#include "funcs/slices.h"

namespace fluid2phi::kernels {

struct Indices {
  const std::vector<const phi::DenseTensor*>& tensors;
  const std::vector<int64_t>& axes;
  int result_axis;
};

// `element` is on the host, and of the type of x.
void WriteElement(const Engine& engine, const phi::DenseTensor& x,
                  const Slices& slices, const void* element,
                  phi::DenseTensor* out);
// `value` may be of another type, on another place, or part of x.
void WriteSlices(const Engine& engine, const phi::DenseTensor& x,
                 const Slices& slices, const phi::DenseTensor& value,
                 phi::DenseTensor* out);
void WritePicks(const Engine& engine, const phi::DenseTensor& x,
                const Slices& slices, const Indices& indices,
                const phi::DenseTensor& value, phi::DenseTensor* out);

void Read(const Engine& engine, const phi::DenseTensor& x, const Slices& slices,
          const Indices& indices, phi::DenseTensor* out);
void ReadGrad(const Engine& engine, const phi::DenseTensor& out_grad,
              const Slices& slices, const Indices& indices,
              phi::DenseTensor* x_grad);

}  // namespace fluid2phi::kernels
