// What the operators and methods of paddle::Tensor do on this thread.
//
//   const fluid2phi::ScopedOperantsMode no_recording(OperantsMode::kPhi);
//   paddle::Tensor z = x.exp() + y.exp();
#pragma once

#include <memory>

namespace fluid2phi {

class Program;

enum class OperantsMode {
  // Runs the kernel, and records it for Backward(). Each thread starts so.
  kEager,
  // Infers the result's shape and appends to a Program.
  kStatic,
  // Runs the kernel, and nothing else.
  kPhi,
};

OperantsMode CurrentOperantsMode();
// Null unless the mode is static.
Program* CurrentProgram();

// The newest living scope of a thread sets its mode. Scopes may end in any
// order, and on any thread.
class ScopedOperantsMode {
 public:
  // Eager or phi.
  explicit ScopedOperantsMode(OperantsMode mode);
  // Static. The program must outlive the scope.
  explicit ScopedOperantsMode(Program* program);
  ScopedOperantsMode(const ScopedOperantsMode&) = delete;
  ScopedOperantsMode& operator=(const ScopedOperantsMode&) = delete;
  ~ScopedOperantsMode();

  struct Choice;

 private:
  std::shared_ptr<Choice> choice_;
};

// For pybind11::call_guard, on a function that takes no tensor.
struct PhiMode : ScopedOperantsMode {
  PhiMode() : ScopedOperantsMode(OperantsMode::kPhi) {}
};

}  // namespace fluid2phi
