#include "funcs/engine.h"

#include "funcs/elements.h"

namespace fluid2phi::kernels {

void Engine::CheckHolds(phi::DataType dtype, const View& view) {
  PADDLE_ENFORCE(view.dtype == dtype,
                 common::errors::InvalidArgument(
                     "The kernel takes %s here, but the tensor holds %s.",
                     dtype, view.dtype));
}

View Allocated(const Engine& engine, phi::DenseTensor* out) {
  const void* data = engine.context().Alloc(
      out, out != nullptr ? out->dtype() : phi::DataType::UNDEFINED);
  return ContiguousView(data, out->dtype(), out->dims());
}

View Scratch(const Engine& engine, const phi::DDim& dims, phi::DataType dtype,
             phi::DenseTensor* storage) {
  storage->set_meta({dtype, dims});
  return Allocated(engine, storage);
}

void Clear(const Engine& engine, const View& view) {
  constexpr TwoWords kZero{};
  engine.Fill(view, &kZero);
}

}  // namespace fluid2phi::kernels
