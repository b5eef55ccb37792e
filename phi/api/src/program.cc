#include "fluid2phi/program.h"

#include <algorithm>
#include <unordered_map>

#include "fluid2phi/autograd.h"
#include "op_call.h"
#include "run_kernel.h"

namespace fluid2phi {
namespace {

namespace errors = common::errors;
using paddle::Tensor;

Tensor Fed(const std::string& name, const phi::DenseTensor& variable,
           const std::map<std::string, Tensor>& feeds) {
  const auto feed = feeds.find(name);
  PADDLE_ENFORCE(
      feed != feeds.end(),
      errors::InvalidArgument("The program needs its input \"%s\".", name));
  const phi::DenseTensor& given = DataOf(feed->second);
  const phi::DDim& declared = variable.dims();
  PADDLE_ENFORCE(given.dtype() == variable.dtype(),
                 errors::Unimplemented("Input \"%s\" takes %s, not %s.", name,
                                       variable.dtype(), given.dtype()));
  PADDLE_ENFORCE(
      std::equal(declared.Get(), declared.Get() + declared.size(),
                 given.dims().Get(), given.dims().Get() + given.dims().size(),
                 [](int64_t wanted, int64_t size) {
                   return wanted == -1 || wanted == size;
                 }),
      errors::InvalidArgument("Input \"%s\" takes shape %s, not %s.", name,
                              declared.to_str(), given.dims().to_str()));
  return TensorOf(given);
}

}  // namespace

struct Program::Steps {
  // Makes one variable: an input if it has no operation.
  struct Step {
    std::string input_name;
    OpCall call;
    // Kept, so that its address names it.
    std::shared_ptr<phi::DenseTensor> variable;
  };
  Tensor Add(Step step) {
    index_of[step.variable.get()] = in_order.size();
    return Tensor(in_order.emplace_back(std::move(step)).variable);
  }

  size_t IndexOf(const Tensor& variable) const {
    const auto found = index_of.find(variable.impl().get());
    PADDLE_ENFORCE(found != index_of.end(),
                   errors::InvalidArgument(
                       "The tensor is not a variable of this program."));
    return found->second;
  }

  bool HasInput(const std::string& name) const {
    return std::any_of(
        in_order.begin(), in_order.end(), [&name](const Step& step) {
          return step.call.operation == nullptr && step.input_name == name;
        });
  }

  // For each step, how many later steps and fetches read it.
  std::vector<size_t> CountReaders(const Tensors& fetches) const {
    std::vector<size_t> readers(in_order.size());
    for (const Tensor& fetch : fetches) ++readers[IndexOf(fetch)];
    for (size_t i = in_order.size(); i-- > 0;) {
      for (const Tensor& input : in_order[i].call.inputs) {
        if (readers[i] > 0 && !input.has_allocation())
          ++readers[IndexOf(input)];
      }
    }
    return readers;
  }

  std::vector<Step> in_order;
  std::unordered_map<const phi::TensorBase*, size_t> index_of;
};

Program::Program() : steps_(std::make_unique<Steps>()) {}
Program::~Program() = default;

Tensor Program::Input(const std::string& name,
                      const std::vector<int64_t>& shape, phi::DataType dtype) {
  PADDLE_ENFORCE(!steps_->HasInput(name),
                 errors::InvalidArgument(
                     "The program already has an input \"%s\".", name));
  for (const int64_t size : shape)
    PADDLE_ENFORCE(
        size >= -1,
        errors::InvalidArgument("A size of \"%s\" is %d; an unknown one is -1.",
                                name, size));
  return steps_->Add(
      {name,
       {},
       std::make_shared<phi::DenseTensor>(
           nullptr, phi::DenseTensorMeta(dtype, phi::make_ddim(shape)))});
}

Tensor Program::Append(OpCall&& call) {
  for (Tensor& input : call.inputs) {
    if (input.has_allocation()) {
      input = Detach(input);
    } else {
      steps_->IndexOf(input);
    }
  }
  auto variable = std::make_shared<phi::DenseTensor>();
  InferAtBuildTime(call, variable.get());
  return steps_->Add({"", std::move(call), std::move(variable)});
}

std::vector<std::string> Program::Operations() const {
  std::vector<std::string> kernels;
  for (const auto& step : steps_->in_order) {
    if (step.call.operation != nullptr)
      kernels.push_back(step.call.operation->kernel);
  }
  return kernels;
}

Tensors Program::Run(const std::map<std::string, Tensor>& feeds,
                     const Tensors& fetches) const {
  for (const auto& feed : feeds)
    PADDLE_ENFORCE(steps_->HasInput(feed.first),
                   errors::InvalidArgument("The program has no input \"%s\".",
                                           feed.first));
  std::vector<size_t> readers = steps_->CountReaders(fetches);
  Tensors values(readers.size());
  // The last reader frees it.
  const auto read = [&](const Tensor& variable) {
    const size_t index = steps_->IndexOf(variable);
    return --readers[index] == 0 ? std::move(values[index]) : values[index];
  };

  for (size_t i = 0; i < values.size(); ++i) {
    const auto& step = steps_->in_order[i];
    if (readers[i] == 0) continue;
    OpCall call = step.call;
    for (Tensor& input : call.inputs) {
      if (!input.has_allocation()) input = read(input);
    }
    values[i] = call.operation != nullptr
                    ? RunKernel(call)
                    : Fed(step.input_name, *step.variable, feeds);
  }
  Tensors results;
  std::transform(fetches.begin(), fetches.end(), std::back_inserter(results),
                 read);
  return results;
}

}  // namespace fluid2phi
