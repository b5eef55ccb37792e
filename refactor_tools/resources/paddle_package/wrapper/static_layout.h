// The slots of the custom operator that stands for a fluid one in a static
// program, and of its gradients.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "wrapper/run.h"

namespace wrapper {

// A custom operator has a fixed number of outputs. One with list outputs is
// registered with room for each of these numbers of entries, so that a saved
// model finds it.
inline constexpr size_t kRoomsForEntries[] = {4, 16, 64, 256, 1024};

// The least that holds the run's list outputs. Zero for an operator without
// any. Throws if none does.
size_t RoomFor(const Run& run);

struct StaticLayout {
  StaticLayout(const Operator& op, size_t room);

  // For each of `outputs`, which output entry of the run it is, if any.
  std::vector<std::optional<size_t>> EntriesOfOutputs(const Run& run) const;

  std::string name;
  // The plain outputs and then the room for lists, as Paddle names them.
  std::vector<std::string> outputs;
  // If it has, its last output is the notes of usage.h.
  bool has_gradient = false;

  // What the gradient takes, in this order, and then the notes. They are
  // indices of the function's inputs, and of `outputs`.
  std::vector<size_t> kept_inputs;
  std::vector<size_t> kept_outputs;
  std::vector<size_t> output_gradients;
  // The inputs for which it gives gradients.
  std::vector<size_t> differentiable;
  // For the gradient of a list, a program takes the shapes from the inputs.
  bool differentiates_list = false;

 private:
  const Function& function_;
};

}  // namespace wrapper
