#include "fluid2phi/legacy_call.h"

#include "absl/strings/str_cat.h"
#include "fluid2phi/routing.h"
#include "paddle/fluid/framework/op_registry.h"

namespace fluid2phi {
namespace {

namespace fluid = paddle::framework;

// Named by address, so that a tensor given twice is one variable.
std::string NameOf(const void* tensor) {
  return tensor == nullptr ? fluid::kEmptyVarName
                           : absl::StrCat(reinterpret_cast<uintptr_t>(tensor));
}

template <typename Tensor>
fluid::VariableNameMap NamesOf(const Slots<Tensor>& slots) {
  fluid::VariableNameMap names;
  for (const auto& [slot, tensors] : slots) {
    auto& entries = names[slot];
    for (const Tensor* tensor : tensors) entries.push_back(NameOf(tensor));
  }
  return names;
}

template <typename Tensor>
void Lend(const Slots<Tensor>& slots, fluid::Scope* scope) {
  for (const auto& slot : slots) {
    for (const phi::TensorBase* tensor : slot.second) {
      if (const auto* rows = dynamic_cast<const phi::SelectedRows*>(tensor)) {
        *scope->Var(NameOf(tensor))->GetMutable<fluid::SelectedRows>() =
            fluid::SelectedRows(*rows);
      } else if (const auto* dense =
                     dynamic_cast<const phi::DenseTensor*>(tensor)) {
        auto* lent = scope->Var(NameOf(tensor))->GetMutable<fluid::LoDTensor>();
        *lent = fluid::LoDTensor(*dense);
        if (dense->dims().size() < 0) lent->Resize(fluid::DDim());
      }
    }
  }
}

void TakeBack(const fluid::Variable& variable, phi::TensorBase* tensor) {
  if (auto* rows = dynamic_cast<phi::SelectedRows*>(tensor)) {
    const auto& result = variable.Get<fluid::SelectedRows>();
    rows->set_rows(result.rows());
    rows->set_height(result.height());
    *rows->mutable_value() = result.value();
  } else {
    dynamic_cast<phi::DenseTensor&>(*tensor) = variable.Get<phi::DenseTensor>();
  }
}

class MetaTensorInferShapeContext final : public fluid::InferShapeContext {
 public:
  MetaTensorInferShapeContext(const std::string& type,
                              const fluid::OpDesc& names,
                              const Slots<const phi::MetaTensor>& inputs,
                              const Slots<phi::MetaTensor>& outputs,
                              bool is_runtime)
      : InferShapeContext(type, names.Inputs(), names.Outputs(),
                          names.GetAttrMap()),
        inputs_(inputs),
        outputs_(outputs),
        is_runtime_(is_runtime) {}

  bool IsRuntime() const override { return is_runtime_; }

 private:
  phi::MetaTensor* Output(Entry entry) const {
    return outputs_.at(entry.slot)[entry.index];
  }
  const phi::MetaTensor* Get(Entry entry) const {
    return entry.side == Side::kInput ? inputs_.at(entry.slot)[entry.index]
                                      : Output(entry);
  }

  bool IsPresent(Entry entry) const override {
    return Get(entry) != nullptr && Get(entry)->initialized();
  }
  fluid::InferShapeVarPtr PointerTo(Entry entry) const override {
    PADDLE_THROW(common::errors::Unimplemented(
        "The InferShape of %s needs the variable behind %s, which a MetaTensor "
        "does not have.",
        OpType(), entry.slot));
  }
  fluid::proto::VarType::Type VarTypeOf(Entry entry) const override {
    return Get(entry)->is_selected_rows() ? fluid::proto::VarType::SELECTED_ROWS
                                          : fluid::proto::VarType::LOD_TENSOR;
  }
  fluid::DDim DimsOf(Entry entry) const override { return Get(entry)->dims(); }
  void SetDims(Entry entry, const fluid::DDim& dims) override {
    Output(entry)->set_dims(dims);
  }
  void CopyDims(Entry from, Entry to) override {
    Output(to)->share_dims(*Get(from));
  }
  void CopyLoD(Entry from, Entry to) const override {
    Output(to)->share_lod(*Get(from));
    Output(to)->set_layout(Get(from)->layout());
  }

  const Slots<const phi::MetaTensor>& inputs_;
  const Slots<phi::MetaTensor>& outputs_;
  bool is_runtime_;
};

}  // namespace

void RunLegacyOp(const std::string& type, const phi::DeviceContext& dev_ctx,
                 const Slots<const phi::TensorBase>& inputs,
                 const fluid::AttributeMap& attrs,
                 const Slots<phi::TensorBase>& outputs) {
  fluid::Scope scope;
  Lend(inputs, &scope);
  Lend(outputs, &scope);
  const auto op = fluid::OpRegistry::CreateOp(type, NamesOf(inputs),
                                              NamesOf(outputs), attrs);
  RunOn(Route::kLegacy, *op, scope, dev_ctx.GetPlace());
  for (const auto& slot : outputs) {
    for (phi::TensorBase* tensor : slot.second) {
      if (tensor != nullptr) TakeBack(*scope.FindVar(NameOf(tensor)), tensor);
    }
  }
}

void RunLegacyInferShape(const std::string& type,
                         const Slots<const phi::MetaTensor>& inputs,
                         fluid::AttributeMap attrs,
                         const Slots<phi::MetaTensor>& outputs,
                         phi::MetaConfig config) {
  fluid::OpDesc names(type, NamesOf(inputs), NamesOf(outputs),
                      std::move(attrs));
  names.CheckAttrs();
  MetaTensorInferShapeContext context(type, names, inputs, outputs,
                                      config.is_runtime);
  fluid::RunInferShape(&context);
}

}  // namespace fluid2phi
