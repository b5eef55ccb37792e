#pragma once

namespace fluid2phi {

// The pointer of a tensor without elements is null, as in Paddle. Kernels take
// a null pointer for a missing tensor, so whoever runs one holds this: while it
// lives, such tensors have an address on this thread. A package's wrapper does
// the same inside Paddle.
class AddressesForEmptyTensors {
 public:
  AddressesForEmptyTensors();
  AddressesForEmptyTensors(const AddressesForEmptyTensors&) = delete;
  AddressesForEmptyTensors& operator=(const AddressesForEmptyTensors&) = delete;
  ~AddressesForEmptyTensors();
};

}  // namespace fluid2phi
