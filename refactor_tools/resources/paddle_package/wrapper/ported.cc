#include "wrapper/ported.h"

#include <algorithm>
#include <forward_list>
#include <stdexcept>

#include "paddle/phi/backends/context_pool.h"
#include "paddle/phi/common/int_array.h"
#include "paddle/phi/common/scalar.h"
#include "paddle/phi/core/utils/data_type.h"
#include "wrapper/checks.h"
#include "wrapper/emulated_ports.h"
#include "wrapper/emulation.h"
#include "wrapper/tensors.h"
#include "wrapper/zeroed_memory.h"

namespace wrapper {
namespace {

phi::Scalar ScalarIn(const phi::DenseTensor& tensor) {
  PADDLE_ENFORCE_EQ(tensor.numel(), 1,
                    common::errors::InvalidArgument(
                        "A tensor that stands for a number has one element."));
  if (tensor.dtype() == phi::DataType::INT64)
    return Numbers<int64_t>(tensor).front();
  return Numbers<double>(tensor).front();
}

phi::Scalar ScalarIn(const hosted::Value& attribute) {
  if (const auto* real = std::get_if<float>(&attribute)) return *real;
  if (const auto* wide = std::get_if<int64_t>(&attribute)) return *wide;
  if (const auto* flag = std::get_if<bool>(&attribute)) return *flag;
  return std::get<int>(attribute);
}

template <typename Result>
Result FromTensor(Result value) {
  value.SetFromTensor(true);
  return value;
}

paddle::any AnyOf(const hosted::Value& value) {
  return std::visit([](const auto& each) { return paddle::any(each); }, value);
}

class PortCall {
 public:
  explicit PortCall(const Run& run)
      : run_(run),
        op_(*run.op),
        // NOLINTNEXTLINE(bugprone-unchecked-optional-access)
        port_(*op_.port),
        functions_(FunctionsOf(op_.name)),
        checks_(ChecksOf(op_.name)) {}

  void Describe() {
    CheckAttributes();
    InferMeta(/*is_runtime=*/false);
  }

  void Execute(const phi::Place& place) {
    CheckAttributes();
    CheckInputs(place);
    phi::Place kernels_place = place;
    const Kernel& kernel = SelectKernel(functions_, &kernels_place);
    MoveInputs(kernel, kernels_place);
    InferMeta(/*is_runtime=*/true);
    CopyFromInputs();
    const Values values = Bind(port_.kernel, Purpose::kKernel);
    const ZeroedMemory zeroed(kernels_place);
    try {
      Call(kernel, op_.name, kernels_place, values);
    } catch (const std::exception& for_dense) {
      if (port_.rows_kernels.empty()) throw;
      // Only the kernel knows whether its attributes ask for SelectedRows, and
      // it rejects a dense tensor if they do.
      std::string errors = for_dense.what();
      for (const RowsKernel& each : port_.rows_kernels) {
        try {
          return RunForRows(each, kernels_place, values);
        } catch (const std::exception& for_rows) {
          errors += std::string("\nAs SelectedRows: ") + for_rows.what();
        }
      }
      throw std::invalid_argument(errors);
    }
  }

 private:
  using Kind = Argument::Kind;
  enum class Purpose { kKernel, kInferMeta, kInferMetaAtBuildTime };

  static const phi::DeviceContext& ContextOf(const phi::Place& place) {
    return *phi::DeviceContextPool::Instance().Get(place);
  }

  // At build time a tensor's values are unknown, and -1 stands for each.
  paddle::any ScalarOrIntArray(const Argument& argument,
                               bool is_runtime) const {
    const bool is_scalar = argument.kind == Kind::kScalar;
    for (const std::string& input : argument.tensors) {
      const Entries& entries = EntriesOf(run_.inputs, input);
      if (entries.empty()) continue;
      if (is_scalar)
        return FromTensor(is_runtime ? ScalarIn(entries.front()->tensor)
                                     : phi::Scalar(-1));
      std::vector<int64_t> all;
      for (const VariablePtr& entry : entries) {
        const int64_t count = entries.size() > 1
                                  ? 1
                                  : std::max<int64_t>(entry->tensor.numel(), 1);
        const std::vector<int64_t> part = is_runtime
                                              ? Numbers<int64_t>(entry->tensor)
                                              : std::vector<int64_t>(count, -1);
        all.insert(all.end(), part.begin(), part.end());
      }
      return FromTensor(phi::IntArray(all));
    }
    const hosted::Value& attribute = run_.Attribute(argument.name);
    if (is_scalar) return ScalarIn(attribute);
    if (const auto* narrow = std::get_if<std::vector<int>>(&attribute))
      return phi::IntArray(*narrow);
    return phi::IntArray(std::get<std::vector<int64_t>>(attribute));
  }

  Values Bind(const Arguments& arguments, Purpose purpose) {
    Values values;
    values.reserve(arguments.size() + 1);
    for (const Argument& argument : arguments) {
      Value& value = values.emplace_back();
      if (argument.kind == Kind::kAttribute) {
        value.attribute = AnyOf(run_.Attribute(argument.name));
        continue;
      }
      if (argument.kind == Kind::kScalar || argument.kind == Kind::kIntArray) {
        value.attribute = ScalarOrIntArray(
            argument, purpose != Purpose::kInferMetaAtBuildTime);
        continue;
      }
      for (const VariablePtr& entry :
           EntriesOf(argument.kind == Kind::kInput ? run_.inputs : run_.outputs,
                     argument.name)) {
        value.tensors.push_back(entry ? &entry->tensor : nullptr);
        if (purpose != Purpose::kKernel)
          value.metas.push_back(entry ? &metas_.emplace_front(&entry->tensor)
                                      : nullptr);
      }
    }
    return values;
  }

  void InferMeta(bool is_runtime) {
    if (functions_.infer_meta == nullptr)
      PADDLE_THROW(common::errors::NotFound(
          "%s has no InferMeta in this package.", op_.name));
    Values values =
        Bind(port_.infer_meta,
             is_runtime ? Purpose::kInferMeta : Purpose::kInferMetaAtBuildTime);
    values.emplace_back().attribute = phi::MetaConfig(is_runtime, false);
    functions_.infer_meta(values);
  }

  const Kernel& SelectKernel(const Functions& functions,
                             phi::Place* place) const {
    const phi::DataType dtype = run_.TypeBy(op_.type);
    const auto& kernels = functions.kernels;
    const auto find = [&](phi::Backend backend) -> const Kernel* {
      const auto typed = kernels.find(backend);
      return typed != kernels.end() && typed->second.count(dtype) > 0
                 ? &typed->second.at(dtype)
                 : nullptr;
    };
    if (const Kernel* kernel =
            MayUseGpu(op_, *place) ? find(phi::Backend::GPU) : nullptr)
      return *kernel;
    if (op_.is_cuda_only &&
        (!MayUseGpu(op_, *place) || kernels.count(phi::Backend::GPU) == 0))
      ThrowNeedsGpu(op_);
    const Kernel* kernel = op_.is_cuda_only ? nullptr : find(phi::Backend::CPU);
    if (kernel == nullptr)
      PADDLE_THROW(common::errors::NotFound(
          "%s has no kernel for %s on %s.", op_.name,
          phi::DataTypeToString(dtype), place->DebugString()));
    *place = phi::CPUPlace();
    return *kernel;
  }

  void Call(const Kernel& kernel, const std::string& name,
            const phi::Place& place, const Values& values) const {
    if (IsEmulated(op_))
      return RunEmulatedKernel(op_, name, run_.TypeBy(op_.type), values);
    kernel.call(ContextOf(place), values);
  }

  void MoveInputs(const Kernel& kernel, const phi::Place& place) const {
    for (size_t i = 0; i < port_.kernel.size(); ++i) {
      const Argument& argument = port_.kernel[i];
      const auto said = kernel.inputs.find(i);
      const phi::Backend backend = said != kernel.inputs.end()
                                       ? said->second.backend
                                       : phi::Backend::UNDEFINED;
      if (argument.kind != Kind::kInput || backend == phi::Backend::ALL_BACKEND)
        continue;
      for (const VariablePtr& entry : EntriesOf(run_.inputs, argument.name))
        MoveTo(backend == phi::Backend::CPU ? phi::CPUPlace() : place,
               &entry->tensor);
    }
  }

  void CheckAttributes() const {
    for (const auto& [name, check] : checks_.attributes) {
      if (const hosted::Value* value = run_.FindAttribute(name))
        check(AnyOf(*value));
    }
  }

  void CheckInputs(const phi::Place& place) {
    for (const auto& [index, check] : checks_.inputs)
      check(ContextOf(place),
            Bind(port_.input_checks.at(index), Purpose::kKernel));
    for (const auto& [slot, entries] : run_.inputs) {
      for (const VariablePtr& entry : entries) {
        if (entry) CheckInput(slot, *entry);
      }
    }
  }

  void CheckInput(const std::string& slot, const Variable& input) const {
    using Agreement = TypeRule::Agreement;
    if (input.height >= 0)
      PADDLE_THROW(common::errors::InvalidArgument(
          "The port of %s takes dense tensors only. With `--host all`, its "
          "original takes SelectedRows.",
          op_.name));
    const Agreement agreement = op_.type.agreement;
    if (agreement == Agreement::kNone ||
        (agreement == Agreement::kEntries &&
         slot != op_.type.sources.front().name))
      return;
    const phi::DataType dtype =
        run_.TypeBy({op_.type.sources, op_.type.otherwise});
    if (input.tensor.dtype() == dtype) return;
    PADDLE_THROW(common::errors::InvalidArgument(
        "Input %s of %s is %s, and must be %s like the others.", slot, op_.name,
        phi::DataTypeToString(input.tensor.dtype()),
        phi::DataTypeToString(dtype)));
  }

  void CopyFromInputs() const {
    for (const Start& start : op_.starts) {
      const VariablePtr from = SoleEntry(run_.inputs, start.input);
      const VariablePtr to = SoleEntry(run_.outputs, start.output);
      if (!from || !to || from == to || from->tensor.numel() == 0 ||
          to->tensor.dtype() != from->tensor.dtype())
        continue;
      // The InferMeta may leave the size to the kernel.
      if (to->tensor.numel() == from->tensor.numel() ||
          to->tensor.dims() == common::DDim{0})
        to->tensor.ResetHolder(CopyOfMemory(from->tensor));
    }
  }

  // Autograd takes dense gradients from a custom operator.
  void RunForRows(const RowsKernel& chosen, phi::Place place,
                  Values values) const {
    std::map<phi::DenseTensor*, phi::SelectedRows> rows;
    for (const size_t position : chosen.positions) {
      for (phi::TensorBase*& output : values.at(position).tensors) {
        if (output == nullptr) continue;
        auto* dense = static_cast<phi::DenseTensor*>(output);
        rows[dense].set_height(dense->dims()[0]);
        output = &rows[dense];
      }
    }
    const Kernel& kernel = SelectKernel(FunctionsOf(chosen.name), &place);
    Call(kernel, chosen.name, place, values);
    for (const auto& [dense, sparse] : rows)
      *dense = Summed(sparse.value(), sparse.rows(), sparse.height());
  }

  const Run& run_;
  const Operator& op_;
  const Port& port_;
  const Functions& functions_;
  const Checks& checks_;
  std::forward_list<phi::MetaTensor> metas_;
};

// The caller's variables keep their types, which their gradients must have.
Run WithInputsCast(Run run, phi::DataType dtype) {
  for (auto& slot : run.inputs) {
    for (VariablePtr& entry : slot.second) {
      if (!entry || entry->tensor.dtype() == dtype || !IsFilled(entry->tensor))
        continue;
      const phi::LoD lod = entry->tensor.lod();
      entry = NewVariable(Dense(Wrapped(entry->tensor).cast(dtype)));
      entry->tensor.set_lod(lod);
    }
  }
  return run;
}

}  // namespace

void RunPort(const Run& run, const phi::Place& place) {
  if (run.op->casts_to_complex) {
    if (const phi::DataType dtype = run.TypeBy(run.op->type);
        phi::IsComplexType(dtype))
      return PortCall(WithInputsCast(run, dtype)).Execute(place);
  }
  PortCall(run).Execute(place);
}

void DescribeByPort(const Run& run) { PortCall(run).Describe(); }

}  // namespace wrapper
