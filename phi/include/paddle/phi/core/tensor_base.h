#pragma once

#include <cstdint>

#include "paddle/common/ddim.h"
#include "paddle/common/layout.h"
#include "paddle/phi/common/data_type.h"
#include "paddle/phi/common/place.h"

namespace phi {

class TensorBase {
 public:
  virtual ~TensorBase() = default;

  virtual int64_t numel() const = 0;
  virtual const DDim& dims() const = 0;
  virtual DataType dtype() const = 0;
  DataLayout layout() const { return Layout(); }
  virtual const Place& place() const = 0;
  virtual bool initialized() const = 0;

 private:
  // Apart from layout(), which fluid's tensors redefine with their own enum.
  virtual DataLayout Layout() const = 0;
};

}  // namespace phi
