// Registers an Operator with the package, and as custom operators of Paddle
// for static programs and saved models.
#pragma once

#include <vector>

#include "paddle/phi/api/ext/op_meta_info.h"
#include "wrapper/operator.h"

namespace wrapper {
namespace internal {

using Context = paddle::CustomOpKernelContext;
using Shapes = std::vector<std::vector<int64_t>>;
using Types = std::vector<phi::DataType>;
using Given = std::vector<paddle::any>;

enum class Step { kForward, kGradient, kSecondGradient };

void RunInProgram(const Operator& op, Step step, Context* context);
// These two go by the Usage among the attributes, since Paddle tells the one
// no types and the other no shapes.
Shapes ShapesInProgram(const Operator& op, Step step, const Given& attributes);
Types TypesInProgram(const Operator& op, Step step, const Given& attributes);
void RunUnderFluidName(const Operator& op, Context* context);
size_t OutputCount(const Operator& op);

// Paddle takes plain functions, so each operator needs its own.
struct Callbacks {
  paddle::KernelFunc kernel;
  paddle::InferShapeFunc shapes;
  paddle::InferDtypeFunc types;
};

template <const Operator& kOp, Step kStep>
Callbacks CallbacksOf() {
  return {[](Context* context) { RunInProgram(kOp, kStep, context); },
          [](const Shapes&, const std::vector<Shapes>&, const Given& all) {
            return ShapesInProgram(kOp, kStep, all);
          },
          [](const Types&, const std::vector<Types>&, const Given& all) {
            return TypesInProgram(kOp, kStep, all);
          }};
}

// An old model has declared the outputs, and the kernel has the last word.
template <const Operator& kOp>
Callbacks CallbacksUnderFluidName() {
  return {[](Context* context) { RunUnderFluidName(kOp, context); },
          [](const Shapes&, const std::vector<Shapes>&, const Given&) {
            return Shapes(OutputCount(kOp), {-1});
          },
          [](const Types&, const std::vector<Types>&, const Given&) {
            return Types(OutputCount(kOp), phi::DataType::FLOAT32);
          }};
}

void RegisterForPrograms(const Operator& op, const Callbacks& forward,
                         const Callbacks& gradient, const Callbacks& second);
void OfferFluidName(const Operator& op, const Callbacks& callbacks);

}  // namespace internal

// For an operator without a function, which only gradients reach.
inline bool Add(const Operator& op) {
  return Operators().emplace(op.name, &op).second;
}

template <const Operator& kOp>
bool Register() {
  using internal::CallbacksOf;
  using internal::Step;
  internal::RegisterForPrograms(kOp, CallbacksOf<kOp, Step::kForward>(),
                                CallbacksOf<kOp, Step::kGradient>(),
                                CallbacksOf<kOp, Step::kSecondGradient>());
  internal::OfferFluidName(kOp, internal::CallbacksUnderFluidName<kOp>());
  return Add(kOp);
}

// Registers a custom operator with the operator's own name, slots and
// attributes, for a fluid model as it was saved. Does nothing if no custom
// operator can have those.
void TakeFluidName(const Operator& op);

}  // namespace wrapper
