#pragma once

#include <cstdint>
#include <type_traits>

#include "paddle/common/ddim.h"
#include "paddle/common/layout.h"
#include "paddle/phi/common/data_type.h"
#include "paddle/phi/common/place.h"

namespace phi {
class DenseTensor;
class SelectedRows;
}  // namespace phi

namespace fluid2phi::internal {

enum class TensorKind { kDense, kSelectedRows, kOther };

// dynamic_cast, but for the two common kinds at the price of one virtual call.
template <typename Tensor, typename Base>
Tensor* TensorAs(Base* tensor) {
  constexpr bool kDense =
      std::is_same_v<const Tensor, const ::phi::DenseTensor>;
  if constexpr (kDense ||
                std::is_same_v<const Tensor, const ::phi::SelectedRows>) {
    const bool matches = tensor != nullptr &&
                         tensor->Kind() == (kDense ? TensorKind::kDense
                                                   : TensorKind::kSelectedRows);
    return matches ? static_cast<Tensor*>(tensor) : nullptr;
  } else {
    return dynamic_cast<Tensor*>(tensor);
  }
}

}  // namespace fluid2phi::internal

namespace phi {

class TensorBase {
 public:
  virtual ~TensorBase() = default;

  virtual int64_t numel() const = 0;
  virtual const DDim& dims() const = 0;
  virtual DataType dtype() const = 0;
  DataLayout layout() const { return Layout(); }
  virtual const Place& place() const = 0;
  // False for a tensor without elements, of which has_allocation() may be true.
  virtual bool initialized() const = 0;
  virtual bool has_allocation() const { return initialized(); }

 private:
  template <typename Tensor, typename Base>
  friend Tensor* ::fluid2phi::internal::TensorAs(Base* tensor);

  // Apart from layout(), which fluid's tensors redefine with their own enum.
  virtual DataLayout Layout() const = 0;
  virtual ::fluid2phi::internal::TensorKind Kind() const {
    return ::fluid2phi::internal::TensorKind::kOther;
  }
};

}  // namespace phi
