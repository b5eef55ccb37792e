// The few loops from which all built-in kernels are made. A backend implements
// them, and the rest is written once.
//
// A backend's "backend.h" defines FLUID2PHI_BACKEND and BackendEngine, which
// adds Map(function, out, x) and Map(function, out, x, y) for functors that
// name their In and Out types.
#pragma once

#include "funcs/view.h"
#include "funcs/walk.h"
#include "paddle/phi/core/device_context.h"

namespace fluid2phi::kernels {

class Picks;

// out = a b, or out += a b, for `batch` row-major matrices of float or double.
// Strides are in elements.
struct Gemm {
  phi::DataType dtype;
  int rows, columns, inner;
  bool transpose_a, transpose_b;
  bool accumulate;
  char* out;
  const char* a;
  const char* b;
  int batch;
  int64_t out_stride, a_stride, b_stride;
};

// Sources are broadcast to the target, and must not overlap it.
class Engine {
 public:
  const phi::DeviceContext& context() const { return context_; }

  // Converts, if the types differ.
  virtual void Assign(const View& to, const View& from) const = 0;
  // `element` is on the host, and of the target's type.
  virtual void Fill(const View& to, const void* element) const = 0;
  virtual void AssignWhere(const View& to, const View& from,
                           const View& mask) const = 0;

  // Between the picks and a view of the result's shape. Only kScatter converts.
  // Of two writes to one element, the later stays.
  enum class Move { kGather, kScatter, kScatterAdd };
  virtual void MovePicks(Move move, const Picks& picks,
                         const View& result) const = 0;
  // Whether MovePicks() takes these indices in the device's memory. Not if one
  // is out of bounds: the host then says which.
  virtual bool TakesUnread(const Picks& /*picks*/) const { return false; }

  // The sum of x, or of x * y.
  virtual void Sum(const Reduction& reduction) const = 0;
  virtual void Multiply(const Gemm& gemm) const = 0;

 protected:
  explicit Engine(const phi::DeviceContext& context) : context_(context) {}
  ~Engine() = default;

  template <typename T>
  static void CheckHolds(const View& view) {
    CheckHolds(phi::CppTypeToDataType<T>::Type(), view);
  }

 private:
  static void CheckHolds(phi::DataType dtype, const View& view);

  const phi::DeviceContext& context_;
};

// Allocates `out` as InferMeta described it.
View Allocated(const Engine& engine, phi::DenseTensor* out);
// Allocates `storage`, and returns a view of it.
View Scratch(const Engine& engine, const phi::DDim& dims, phi::DataType dtype,
             phi::DenseTensor* storage);
void Clear(const Engine& engine, const View& view);

}  // namespace fluid2phi::kernels
