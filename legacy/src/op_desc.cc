#include "paddle/fluid/framework/op_desc.h"

#include "paddle/fluid/framework/block_desc.h"
#include "paddle/fluid/framework/op_info.h"
#include "paddle/fluid/framework/shape_inference.h"
#include "paddle/fluid/framework/var_type_inference.h"

namespace paddle::framework {
namespace {

class BuildTimeInferShapeContext final : public InferShapeContext {
 public:
  BuildTimeInferShapeContext(const std::string& type, const OpDesc& op,
                             const BlockDesc& block)
      : InferShapeContext(type, op.Inputs(), op.Outputs(), op.GetAttrMap()),
        block_(block) {}

  bool IsRuntime() const override { return false; }

 private:
  VarDesc* Var(Entry entry) const {
    return block_.FindVar(Names(entry.side, entry.slot)[entry.index]);
  }

  bool IsPresent(Entry entry) const override { return Var(entry) != nullptr; }
  InferShapeVarPtr PointerTo(Entry entry) const override { return Var(entry); }
  proto::VarType::Type VarTypeOf(Entry entry) const override {
    return Var(entry)->GetType();
  }
  DDim DimsOf(Entry entry) const override {
    const std::vector<int64_t> shape = Var(entry)->GetShape();
    return shape.empty() ? DDim() : make_ddim(shape);
  }
  void SetDims(Entry entry, const DDim& dims) override {
    Var(entry)->SetShape(vectorize(dims));
  }
  void CopyLoD(Entry from, Entry to) const override {
    Var(to)->SetLoDLevel(Var(from)->GetLoDLevel());
  }

  const BlockDesc& block_;
};

const std::vector<std::string>& NamesIn(const VariableNameMap& slots,
                                        const std::string& slot,
                                        const std::string& type) {
  PADDLE_ENFORCE(
      slots.count(slot) > 0,
      platform::errors::NotFound("Operator %s has no slot %s.", type, slot));
  return slots.at(slot);
}

std::vector<std::string> SlotsOf(const VariableNameMap& slots) {
  std::vector<std::string> names;
  for (const auto& slot : slots) names.push_back(slot.first);
  return names;
}

}  // namespace

const std::vector<std::string>& OpDesc::Input(const std::string& slot) const {
  return NamesIn(inputs_, slot, type_);
}

const std::vector<std::string>& OpDesc::Output(const std::string& slot) const {
  return NamesIn(outputs_, slot, type_);
}

std::vector<std::string> OpDesc::InputNames() const { return SlotsOf(inputs_); }

std::vector<std::string> OpDesc::OutputNames() const {
  return SlotsOf(outputs_);
}

void OpDesc::CheckAttrs() {
  OpInfoMap::Instance().Get(type_).schema.checker.Check(&attrs_);
}

void OpDesc::InferShape(const BlockDesc& block) {
  CheckAttrs();
  BuildTimeInferShapeContext context(type_, *this, block);
  RunInferShape(&context);
}

void OpDesc::InferVarType(BlockDesc* block) const {
  InferVarTypeContext context(this, block);
  const OpInfo& info = OpInfoMap::Instance().Get(type_);
  if (info.infer_var_type) info.infer_var_type(&context);
}

}  // namespace paddle::framework
