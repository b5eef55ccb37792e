#include "wrapper/call.h"

#include <algorithm>
#include <stdexcept>

#include "paddle/phi/backends/context_pool.h"
#include "paddle/phi/common/int_array.h"
#include "paddle/phi/common/scalar.h"
#include "paddle/phi/common/type_traits.h"
#include "paddle/phi/core/utils/data_type.h"
#include "wrapper/checks.h"
#include "wrapper/tensors.h"
#include "wrapper/zeroed_memory.h"

namespace wrapper {
namespace {

using Kind = Argument::Kind;

bool IsRead(Kind kind) {
  return kind == Kind::kInput || kind == Kind::kForwardOutput ||
         kind == Kind::kOutputGradient;
}

phi::Scalar ScalarIn(const phi::DenseTensor& tensor) {
  PADDLE_ENFORCE_EQ(tensor.numel(), 1,
                    common::errors::InvalidArgument(
                        "A tensor that stands for a number has one element."));
  if (tensor.dtype() == phi::DataType::INT64)
    return Numbers<int64_t>(tensor).front();
  return Numbers<double>(tensor).front();
}

phi::Scalar ScalarIn(const paddle::any& attribute) {
  if (const auto* real = paddle::any_cast<float>(&attribute)) return *real;
  if (const auto* wide = paddle::any_cast<int64_t>(&attribute)) return *wide;
  if (const auto* flag = paddle::any_cast<bool>(&attribute)) return *flag;
  return paddle::any_cast<int>(attribute);
}

template <typename Result>
Result FromTensor(Result value) {
  value.SetFromTensor(true);
  return value;
}

}  // namespace

Usage::Usage(const Operator& op, const std::vector<int64_t>& numbers) {
  size_t position = 0;
  const auto next = [&] { return numbers.at(position++); };
  for (const Input& input : op.inputs) {
    std::vector<Tensor>& entries = inputs[input.name];
    entries.resize(next());
    for (Tensor& entry : entries) {
      entry.wants_gradient = next() != 0;
      entry.dtype = static_cast<phi::DataType>(next());
      entry.dims.resize(next());
      std::generate(entry.dims.begin(), entry.dims.end(), next);
    }
  }
  for (const std::string& output : op.outputs)
    wants_output[output] = next() != 0;
  if (position < numbers.size()) mode = static_cast<Mode>(next());
}

Call::Call(const Operator& op, const Step& step,
           const std::vector<paddle::any>& attributes)
    : op_(op),
      step_(step),
      attributes_(attributes),
      usage_(op,
             paddle::any_cast<const std::vector<int64_t>&>(attributes.back())) {
  AddOutputs();
}

void Call::AddOutputs() {
  // As fluid's new tensors are. Paddle's have no rank.
  const auto fresh = [this] {
    return &tensors_.emplace_back().Resize(common::make_ddim({0}));
  };
  for (const auto& [kind, name, tensors] : step_.kernel) {
    if (kind == Kind::kOutput && usage_.wants_output.at(name))
      Slot(kind, name) = {fresh()};
    if (kind != Kind::kInputGradient) continue;
    std::vector<phi::DenseTensor*> entries;
    bool any_wanted = false;
    for (const Usage::Tensor& input : usage_.inputs.at(name)) {
      entries.push_back(input.wants_gradient ? fresh() : nullptr);
      any_wanted |= input.wants_gradient;
    }
    if (any_wanted) Slot(kind, name) = std::move(entries);
  }
}

const paddle::any& Call::AttributeNamed(const std::string& name) const {
  const auto found = std::find_if(
      op_.attributes.begin(), op_.attributes.end(),
      [&name](const Attribute& each) { return each.name == name; });
  if (found == op_.attributes.end())
    PADDLE_THROW(common::errors::NotFound(
        "operators.cc gives %s no attribute %s.", step_.name, name));
  return attributes_.at(found - op_.attributes.begin());
}

// At build time a tensor's values are unknown, and -1 stands for each.
paddle::any Call::ScalarOrIntArray(const Argument& argument, bool is_runtime) {
  const bool is_scalar = argument.kind == Kind::kScalar;
  for (const std::string& input : argument.tensors) {
    const std::vector<phi::DenseTensor*>& tensors = Slot(Kind::kInput, input);
    if (tensors.empty()) continue;
    if (is_scalar)
      return FromTensor(is_runtime ? ScalarIn(*tensors.front())
                                   : phi::Scalar(-1));
    std::vector<int64_t> all;
    for (const phi::DenseTensor* tensor : tensors) {
      const int64_t count =
          tensors.size() > 1 ? 1 : std::max<int64_t>(tensor->numel(), 1);
      const std::vector<int64_t> part = is_runtime
                                            ? Numbers<int64_t>(*tensor)
                                            : std::vector<int64_t>(count, -1);
      all.insert(all.end(), part.begin(), part.end());
    }
    return FromTensor(phi::IntArray(all));
  }
  const paddle::any& attribute = AttributeNamed(argument.name);
  if (is_scalar) return ScalarIn(attribute);
  if (const auto* narrow = paddle::any_cast<std::vector<int>>(&attribute))
    return phi::IntArray(*narrow);
  return phi::IntArray(paddle::any_cast<std::vector<int64_t>>(attribute));
}

Values Call::Bind(const Arguments& arguments, bool is_runtime) {
  Values values;
  values.reserve(arguments.size() + 1);
  for (const Argument& argument : arguments) {
    Value& value = values.emplace_back();
    if (argument.kind == Kind::kAttribute) {
      value.attribute = AttributeNamed(argument.name);
    } else if (argument.kind == Kind::kScalar ||
               argument.kind == Kind::kIntArray) {
      value.attribute = ScalarOrIntArray(argument, is_runtime);
    } else {
      for (phi::DenseTensor* tensor : Slot(argument.kind, argument.name)) {
        value.tensors.push_back(tensor);
        value.metas.push_back(tensor != nullptr ? &metas_.emplace_back(tensor)
                                                : nullptr);
      }
    }
  }
  return values;
}

void Call::InferMeta(bool is_runtime) {
  const auto infer_meta = FunctionsOf(step_.name.c_str()).infer_meta;
  if (infer_meta == nullptr)
    PADDLE_THROW(common::errors::NotFound(
        "%s has no InferMeta in this package.", step_.name));
  Values values = Bind(step_.infer_meta, is_runtime);
  values.emplace_back().attribute = phi::MetaConfig(is_runtime, false);
  infer_meta(values);
}

phi::DataType Call::KernelDataType() {
  for (const Argument& source : step_.type.sources) {
    if (source.kind == Kind::kAttribute) {
      const int number = paddle::any_cast<int>(AttributeNamed(source.name));
      if (number >= 0) return phi::TransToPhiDataType(number);
      continue;
    }
    const std::vector<phi::DenseTensor*>& tensors =
        Slot(source.kind, source.name);
    const auto filled = std::find_if(
        tensors.begin(), tensors.end(),
        [](const phi::DenseTensor* each) { return each->numel() != 0; });
    if (!tensors.empty())
      return (filled != tensors.end() ? *filled : tensors.front())->dtype();
  }
  return step_.type.otherwise;
}

const Kernel& Call::SelectKernel(const std::string& name, phi::Place* place) {
  phi::DataType dtype = KernelDataType();
  if (step_.type.kin == KernelType::Kin::kReal && phi::IsComplexType(dtype))
    dtype = phi::dtype::ToReal(dtype);
  if (step_.type.kin == KernelType::Kin::kComplex && !phi::IsComplexType(dtype))
    dtype = phi::dtype::ToComplex(dtype);
  auto& kernels = FunctionsOf(name.c_str()).kernels;
  const auto find = [&](phi::Backend backend) -> const Kernel* {
    const auto typed = kernels.find(backend);
    return typed != kernels.end() && typed->second.count(dtype) > 0
               ? &typed->second.at(dtype)
               : nullptr;
  };
  if (const Kernel* kernel = place->GetType() == phi::AllocationType::GPU
                                 ? find(phi::Backend::GPU)
                                 : nullptr)
    return *kernel;
  const Kernel* kernel = find(phi::Backend::CPU);
  if (kernel == nullptr)
    PADDLE_THROW(common::errors::NotFound(
        "%s has no kernel for %s on %s.%s", step_.name,
        phi::DataTypeToString(dtype), place->DebugString(),
        kernels.count(phi::Backend::CPU) > 0
            ? ""
            : " It needs a GPU, and a Paddle that was built with CUDA."));
  *place = phi::CPUPlace();
  return *kernel;
}

void Call::MoveInputs(const Kernel& kernel, const phi::Place& place) {
  for (size_t i = 0; i < step_.kernel.size(); ++i) {
    const Argument& argument = step_.kernel[i];
    const auto said = kernel.inputs.find(i);
    const phi::Backend backend = said != kernel.inputs.end()
                                     ? said->second.backend
                                     : phi::Backend::UNDEFINED;
    if (!IsRead(argument.kind) || backend == phi::Backend::ALL_BACKEND)
      continue;
    const phi::Place wanted =
        backend == phi::Backend::CPU ? phi::CPUPlace() : place;
    for (phi::DenseTensor* tensor : Slot(argument.kind, argument.name))
      *tensor = MovedTo(*tensor, wanted);
  }
}

void Call::CheckAttributes() const {
  const auto& checks = ChecksOf(step_.name).attributes;
  for (size_t i = 0; i < op_.attributes.size(); ++i) {
    const auto check = checks.find(op_.attributes[i].fluid_name);
    if (check != checks.end()) check->second(attributes_.at(i));
  }
}

void Call::CheckInputs(const phi::Place& place) {
  for (const auto& [index, check] : ChecksOf(step_.name).inputs) {
    check(*phi::DeviceContextPool::Instance().Get(place),
          Bind(step_.input_checks.at(index), /*is_runtime=*/true));
  }
  using Agreement = KernelType::Agreement;
  const Agreement agreement = step_.type.agreement;
  if (agreement == Agreement::kNone) return;
  const phi::DataType dtype = KernelDataType();
  for (const Input& input : op_.inputs) {
    if (agreement == Agreement::kEntries &&
        input.name != step_.type.sources.front().name)
      continue;
    for (const phi::DenseTensor* tensor : Slot(Kind::kInput, input.name)) {
      if (tensor->dtype() == dtype) continue;
      PADDLE_THROW(common::errors::InvalidArgument(
          "Input %s of %s is %s, and must be %s like the others.", input.name,
          step_.name, phi::DataTypeToString(tensor->dtype()),
          phi::DataTypeToString(dtype)));
    }
  }
}

bool Call::HasStartOnDemand() const {
  return std::any_of(step_.starts.begin(), step_.starts.end(),
                     [](const Start& start) {
                       return start.sharing == Start::Sharing::kSameOnDemand;
                     });
}

bool Call::IsSame(const Start& start) const {
  return start.sharing == Start::Sharing::kSame ||
         (start.sharing == Start::Sharing::kSameOnDemand && shares_on_demand_);
}

// Null if the slot is absent or not wanted.
phi::DenseTensor* Call::Sole(const Argument& argument) {
  const std::vector<phi::DenseTensor*>& slot =
      Slot(argument.kind, argument.name);
  return slot.empty() ? nullptr : slot.front();
}

void Call::ShareWithInputs() {
  for (const Start& start : step_.starts) {
    phi::DenseTensor* input = Sole(start.input);
    if (!IsSame(start) || input == nullptr || Sole(start.output) == nullptr)
      continue;
    if (input->initialized()) *input = CopyOf(*input);
    Slot(start.output.kind, start.output.name) = {input};
  }
}

void Call::CopyFromInputs() {
  for (const Start& start : step_.starts) {
    const phi::DenseTensor* input = Sole(start.input);
    phi::DenseTensor* output = Sole(start.output);
    if (IsSame(start) || input == nullptr || output == nullptr ||
        input->numel() == 0 || output->dtype() != input->dtype())
      continue;
    // The InferMeta may leave the size to the kernel.
    if (output->numel() == input->numel() ||
        output->dims() == common::make_ddim({0}))
      output->ResetHolder(CopyOf(*input).Holder());
  }
}

void Call::Describe() {
  CheckAttributes();
  ShareWithInputs();
  InferMeta(/*is_runtime=*/false);
}

void Call::Run(const phi::Place& place) {
  CheckAttributes();
  CheckInputs(place);
  phi::Place kernels_place = place;
  const Kernel& kernel = SelectKernel(step_.name, &kernels_place);
  MoveInputs(kernel, kernels_place);
  ShareWithInputs();
  InferMeta(/*is_runtime=*/true);
  CopyFromInputs();
  const Values values = Bind(step_.kernel, /*is_runtime=*/true);
  const ZeroedMemory zeroed(kernels_place);
  try {
    kernel.call(*phi::DeviceContextPool::Instance().Get(kernels_place), values);
  } catch (const std::exception& for_dense) {
    if (step_.rows_kernels.empty()) throw;
    // Only the kernel knows whether its attributes ask for SelectedRows, and it
    // rejects a dense tensor if they do.
    std::string errors = for_dense.what();
    for (const RowsKernel& each : step_.rows_kernels) {
      try {
        return RunForRows(each, kernels_place, values);
      } catch (const std::exception& for_rows) {
        errors += std::string("\nAs SelectedRows: ") + for_rows.what();
      }
    }
    throw std::invalid_argument(errors);
  }
}

// Autograd takes dense gradients from a custom operator.
void Call::RunForRows(const RowsKernel& chosen, phi::Place place,
                      Values values) {
  std::map<phi::DenseTensor*, phi::SelectedRows> rows;
  for (const size_t position : chosen.positions) {
    for (phi::TensorBase*& output : values.at(position).tensors) {
      if (output == nullptr) continue;
      auto* dense = static_cast<phi::DenseTensor*>(output);
      rows[dense].set_height(dense->dims()[0]);
      output = &rows[dense];
    }
  }
  const Kernel& kernel = SelectKernel(chosen.name, &place);
  kernel.call(*phi::DeviceContextPool::Instance().Get(place), values);
  for (const auto& [dense, sparse] : rows) *dense = Summed(sparse);
}

}  // namespace wrapper
