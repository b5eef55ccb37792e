// InferShape becomes the InferMeta, which must also set the outputs' types.
// Where InferShape leans on its class, the class is carried and called.
#include "api/headers.h"
#include "port/plan/function_porter.h"
#include "port/plan/operator_plan.h"
#include "port/plan/output_types.h"
#include "port/plan/placement.h"

namespace fluid2phi {
namespace {

std::string SetType(const Parameter& output, const std::string& type) {
  if (output.list) {
    return StrCat("for (phi::MetaTensor* each : ", output.name,
                  ") {\nif (each != nullptr) each->set_dtype(", type,
                  ");\n}\n");
  }
  return StrCat(
      output.nullable ? StrCat("if (", output.name, " != nullptr) ") : "",
      output.name, "->set_dtype(", type, ");\n");
}

// Such a statement throws in a run, and to leave it out would hide that.
const Site* LodLevelAtRunTime(const ContextFunction& infer_shape) {
  const auto found = llvm::find_if(infer_shape.sites, [](const Site& site) {
    return site.kind == Site::Kind::kLodLevel && !site.after_runtime_test;
  });
  return found == infer_shape.sites.end() ? nullptr : &*found;
}

class InferMetaPlanner {
 public:
  InferMetaPlanner(const Program& program, const OutputTypes& types,
                   const ContextFunction& original, const OperatorPlan& plan)
      : program_(program),
        types_(types),
        original_(original),
        plan_(plan),
        file_(plan.facts->infer_shape.file),
        needs_(NeedsOf(program, file_, original)) {
    std::set<Argument> read;
    for (const auto& need : needs_.arguments) {
      if (const Parameter* parameter =
              plan.signature.Find(need.first.Declared()))
        read.insert(parameter->argument);
    }
    for (const auto& [output, type] : types) {
      read.insert({output, PromoterOf(type, plan)});
      for (const Argument& source : SourcesOf(type, plan)) {
        if (const Parameter* parameter = plan.signature.Find(source))
          read.insert(parameter->argument);
      }
    }
    llvm::copy_if(plan.signature.parameters, std::back_inserter(parameters_),
                  [&read](const Parameter& each) {
                    return read.count(each.argument) > 0 ||
                           each.must_be_dense();
                  });
  }

  // Nothing if the body needs its class, or the tensors themselves.
  std::optional<InferMetaPlan> FromBody() const {
    if (needs_.ReadOfData() != nullptr) return std::nullopt;
    const FunctionPorter porter = PorterOf(original_);
    Rendering code = RenderBody(program_, {file_, original_.body},
                                {plan_.unit->backend}, porter.BodyEdits());
    const SourceText body(code.text);
    for (const Range name :
         body.FreeIdentifiers({0, static_cast<uint32_t>(code.text.size())})) {
      if (plan_.facts->class_names.count(std::string(body.Text(name))) > 0)
        return std::nullopt;
    }
    const bool returns_early = llvm::any_of(
        body.Tokens(),
        [&body](const Token& token) { return body.Text(token) == "return"; });
    code.text =
        StringRef(code.text).drop_front().drop_back().trim().str() + "\n";
    InferMetaPlan infer_meta = Finished(porter, std::move(code), returns_early);
    const SourceText& text = program_.Text(file_);
    infer_meta.function.comment =
        text.CommentsIn(text.CommentsBefore(original_.whole.begin));
    return infer_meta;
  }

  InferMetaPlan CallingClass() const {
    const EntryClass& entry = plan_.facts->shape_class;
    ContextFunction caller{"", /*infers_shape=*/true};
    caller.sites.insert({{}, Site::Kind::kCall, {}, {}, original_.key});
    const FunctionPorter porter = PorterOf(caller);
    Rendering code =
        CallOfEntry(entry, porter.CallOf(original_.key), plan_.where);
    if (needs_.ReadOfData() == nullptr)
      return Finished(porter, std::move(code), false);

    if (!needs_.meta_config || !plan_.facts->inplace.empty() ||
        llvm::any_of(porter.parameters(),
                     [](const Parameter& each) { return each.list; })) {
      code.problems.push_back(
          {*needs_.ReadOfData(), Diag::kVariableType,
           "InferShape reads a tensor's LoD, which can only move to the kernel "
           "under IsRuntime, without lists or in-place pairs"});
      return Finished(porter, std::move(code), false);
    }
    code.text = WithRanksAloneAtRunTime(code.text, porter);
    code.includes.insert(header::kMetaSupport);
    InferMetaPlan infer_meta = Finished(porter, std::move(code), false);
    AddShapesFromLod(&infer_meta);
    return infer_meta;
  }

 private:
  FunctionPorter PorterOf(const ContextFunction& function) const {
    return FunctionPorter::ForEntry(program_, file_, function, plan_.name,
                                    plan_.signature, parameters_);
  }

  // What the build-time path shares, such as a LoD, must not reach a real
  // output.
  std::string WithRanksAloneAtRunTime(const std::string& call,
                                      const FunctionPorter& porter) const {
    std::vector<std::string> declared;
    std::vector<std::string> outputs;
    std::vector<std::string> stand_ins;
    for (const Parameter& output : porter.parameters()) {
      if (!output.is_output() || needs_.arguments.count(output.argument) == 0)
        continue;
      declared.push_back(Declare(output, Flavour::kInferMeta));
      outputs.push_back(output.name);
      stand_ins.push_back(StrCat("RankOnly(", output.name, ").get()"));
    }
    return StrCat("const auto infer_without_lod = [&](",
                  StrJoin(declared, ", "), ") {\n", call,
                  "};\nif (config.is_runtime) {\n"
                  "// The sizes depend on the LoD, which only the kernel has.\n"
                  "infer_without_lod(",
                  StrJoin(stand_ins, ", "), ");\n} else {\ninfer_without_lod(",
                  StrJoin(outputs, ", "), ");\n}\n");
  }

  // The kernel made these checks, which a parameter of one type cannot.
  static std::string DenseChecks(const FunctionPorter& porter,
                                 Rendering* code) {
    std::string checks;
    for (const Parameter& slot : porter.parameters()) {
      if (!slot.must_be_dense()) continue;
      StrAppend(&checks, "PADDLE_ENFORCE_EQ(config.is_runtime && ", slot.name,
                ".is_selected_rows(), false, common::", slot.dense_error, "(\"",
                slot.name, " must be a dense tensor.\"));\n");
      code->includes.insert(header::kEnforce);
    }
    return checks;
  }

  InferMetaPlan Finished(const FunctionPorter& porter, Rendering code,
                         bool types_first) const {
    std::string typing = DenseChecks(porter, &code);
    for (const Parameter& output : porter.parameters()) {
      if (output.is_output())
        typing += SetType(output, TypeExpression(types_.at(output.argument),
                                                 porter, plan_, &code));
    }
    code.text =
        StrCat("(", porter.ParameterList(""), ") {\n",
               types_first ? typing + code.text : code.text + typing, "}");
    return {{plan_.unit, {file_, original_.body}, "", std::move(code)},
            parameters_,
            porter.takes_config()};
  }

  // The same call, from the tensors that a kernel has.
  void AddShapesFromLod(InferMetaPlan* infer_meta) const {
    const ContextFunction caller;
    const FunctionPorter porter = FunctionPorter::ForEntry(
        program_, file_, caller, plan_.name, plan_.signature, parameters_);
    std::string views;
    for (const Parameter& output : parameters_) {
      if (output.is_output())
        StrAppend(&views,
                  output.tensor_class == TensorClass::kDense
                      ? "OutputMeta "
                      : "phi::MetaTensor ",
                  output.name, "_meta(", output.name, ");\n");
    }
    const Rendering call = CallOfEntry(
        plan_.facts->shape_class, porter.CallOf(original_.key), plan_.where);
    llvm::append_range(infer_meta->function.code.problems, call.problems);
    infer_meta->shapes_from_lod = StrCat("{\n", views, call.text, "}");
  }

  const Program& program_;
  const OutputTypes& types_;
  const ContextFunction& original_;
  const OperatorPlan& plan_;
  const std::string& file_;
  Needs needs_;
  std::vector<Parameter> parameters_;
};

}  // namespace

void PlanInferMeta(const Program& program, const OutputTypes& types,
                   HelperCollector* collector, OperatorPlan* plan) {
  const ContextFunction* original =
      program.FunctionAt(plan->facts->infer_shape);
  if (original == nullptr) {
    plan->problems.push_back(
        {plan->where, Diag::kInMacro,
         "its InferShape is written by a macro, or defined in another file"});
    return;
  }
  const std::string& file = plan->facts->infer_shape.file;
  if (const Site* site = LodLevelAtRunTime(*original)) {
    plan->problems.push_back(
        {{file, site->range},
         Diag::kUnsupportedApi,
         "InferShape uses LoD levels without asking IsRuntime, so it only "
         "works at build time"});
    return;
  }
  for (const Parameter& output :
       plan->signature.OfKind(Argument::Kind::kOutput)) {
    const auto type = types.find(output.argument);
    if (type == types.end() ||
        !llvm::all_of(SourcesOf(type->second, *plan),
                      [plan](const Argument& each) {
                        return plan->signature.Find(each) != nullptr;
                      })) {
      plan->problems.push_back(
          {plan->where, Diag::kOutputDtype,
           "the kernel does not show one type for output " +
               output.argument.name});
      return;
    }
  }

  const InferMetaPlanner planner(program, types, *original, *plan);
  std::optional<InferMetaPlan> from_body = planner.FromBody();
  if (!MeansTheSameElsewhere(program, *plan->unit, {file, original->body}))
    from_body.reset();
  constexpr size_t kLinesWorthSharing = 12;
  if (!from_body || (plan->shares_infer_shape &&
                     llvm::count(from_body->function.code.text, '\n') >
                         static_cast<int64_t>(kLinesWorthSharing))) {
    InferMetaPlan calling = planner.CallingClass();
    OperatorPlan trial;
    if (Complete(collector, &calling.function, from_body ? &trial : plan))
      plan->infer_meta = std::move(calling);
  }
  if (!plan->infer_meta && from_body &&
      Complete(collector, &from_body->function, plan))
    plan->infer_meta = std::move(from_body);
  if (!plan->infer_meta) return;

  const Needs needs = NeedsOf(program, file, *original);
  plan->infer_meta->drops_checks = needs.checks_lod_level;
  if (!needs.lod_levels.file.empty())
    plan->notes.push_back({needs.lod_levels, Diag::kLodLevel,
                           "phi has no LoD levels at build time, so the "
                           "InferMeta neither sets nor checks them"});
  if (const Span* read = needs.ReadOfData())
    plan->notes.push_back(
        {*read, Diag::kShapeInKernel,
         "InferShape reads the LoD, so at run time the InferMeta gives -1, and "
         "the kernel works out the sizes"});
}

}  // namespace fluid2phi
