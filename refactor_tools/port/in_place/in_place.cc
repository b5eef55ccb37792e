#include "port/in_place/in_place.h"

#include "base/quoting.h"
#include "port/emit/registrations.h"
#include "port/in_place/build_lists.h"
#include "port/in_place/fork_phi.h"
#include "port/in_place/legacy_edits.h"
#include "port/in_place/moved_halves.h"
#include "port/in_place/unused_code.h"
#include "port/originals.h"
#include "port/output_folder.h"
#include "port/port.h"
#include "port/port_check.h"
#include "port/port_report.h"
#include "report/changes.h"

namespace fluid2phi {
namespace {

// Each run has its own, since two may carry the same helper.
std::string FreshNamespace(const InPlaceOptions& options, const fs::path& root,
                           SourceTree* tree) {
  const auto is_taken = [tree](const std::string& name) {
    return llvm::any_of(tree->ProjectFiles(), [&](const std::string& path) {
      return StringRef(tree->files().Bytes(path))
          .contains("namespace " + name + " ");
    });
  };
  if (!options.name.empty() && is_taken(options.name))
    throw CannotRun("--name " + options.name +
                    ": the tree already has that namespace");
  const std::string base =
      !options.name.empty()
          ? options.name
          : SnakeCase(options.operators.empty() ? root.filename().string()
                                                : options.operators.front()) +
                "_port";
  std::string name = base;
  for (int copy = 2; is_taken(name); ++copy) name = base + std::to_string(copy);
  return name;
}

void DropKernels(OperatorPlan* plan) {
  for (auto& [backend, kernel] : plan->kernels) kernel.function.reset();
}

// The tree's other kernels, and its programs, count on what InferShape does
// with LoD.
void KeepInferShapeForLod(OperatorPlan* plan, bool wants_infer_meta) {
  const auto is_about_lod = [](const Problem& note) {
    return note.id == Diag::kShapeInKernel || note.id == Diag::kLodLevel;
  };
  const auto note = llvm::find_if(plan->notes, is_about_lod);
  if (note == plan->notes.end()) return;
  if (wants_infer_meta)
    plan->problems.push_back({note->where, Diag::kNotInPlace,
                              "its InferShape stays, as it deals with LoD in a "
                              "way that an InferMeta cannot"});
  plan->infer_meta.reset();
  llvm::erase_if(plan->notes, is_about_lod);
}

class InPlacePort {
 public:
  // The operators are read on our runtime. What is written is checked with the
  // tree's own headers, which outside a fork are the same.
  InPlacePort(const InPlaceOptions& options, SourceTree* tree, Parser* parser,
              SourceTree* own_tree, Parser* own_parser, LockedTree* locked,
              Report* report)
      : options_(options),
        locked_(*locked),
        report_(*report),
        tree_(*tree),
        parser_(*parser),
        own_tree_(*own_tree),
        own_parser_(*own_parser),
        fork_(own_tree->fork()),
        name_(FreshNamespace(options, locked->root(), &own_tree_)),
        folder_(locked->root(), fork_, name_, &tree_.files()),
        moved_(FindMovedHalves(&tree_)),
        program_(ParseOriginals(
            tree->OperatorSources(options.operators, /*with_gpu=*/true), name_,
            &tree_, &parser_)),
        collector_(program_, /*originals_stay=*/true),
        plans_(PlanOperators(
            program_, options.operators, &collector_,
            /*kernels_alone=*/fork_ && options.halves == Halves::kKernel)) {}

  int Run() {
    RequireOperators(options_.operators, tree_, program_, plans_);
    for (OperatorPlan& plan : plans_) {
      if (plan.selected) Adjust(&plan);
    }
    Files port = EmitWhatCompiles(
        program_, name_, &collector_, &own_parser_, &plans_, fork_,
        [this](const std::string& code) {
          return fork_ ? ForkPhi(&own_tree_).Spelled(code) : code;
        });
    // The check may have refused the kernel that an InferMeta was to go with.
    for (OperatorPlan& plan : plans_) {
      if (!plan.HasPortedKernel() && !plan.infer_meta_alone)
        plan.infer_meta.reset();
    }
    folder_.JoinMappings(plans_, &port);
    const Manifest manifest = CompletePort(program_, plans_, name_,
                                           tree_.settings(), &port, &report_);
    ReportUnits(program_, options_.operators, &report_);
    ReportFiles(program_, tree_, &report_);

    const bool may_write = !PortedParts(&plans_).empty() &&
                           (!options_.verify || Verifies(port, manifest));
    const std::vector<FileChange> changes =
        may_write ? PlanChanges() : std::vector<FileChange>();
    const bool is_written = may_write && StillParses(changes);
    if (is_written) {
      locked_.Write(changes, "port --in-place");
      ReportChanges(changes, locked_, &report_);
    }
    llvm::errs() << (is_written
                         ? "changed " + std::to_string(changes.size()) +
                               " files; `fluid2phi undo` takes that back\n"
                         : "nothing was written\n");
    return Conclude(is_written);
  }

 private:
  bool HasMovedKernel(const OperatorPlan& plan) const {
    return plan.kernels.empty() && moved_.kernels.count(plan.name) > 0;
  }
  bool HasMovedInferMeta(const OperatorPlan& plan) const {
    return moved_.infer_metas.count(plan.name) > 0;
  }

  // Takes in what has moved before, and what cannot move.
  void Adjust(OperatorPlan* plan) {
    const bool wants_kernel =
        options_.halves != Halves::kInferMeta && !HasMovedKernel(*plan);
    const bool wants_infer_meta =
        options_.halves != Halves::kKernel && !HasMovedInferMeta(*plan);
    if (HasMovedKernel(*plan) || (!wants_kernel && !wants_infer_meta))
      plan->problems.clear();
    if (!wants_kernel && !wants_infer_meta) DropKernels(plan);
    if (HasMovedInferMeta(*plan) || (!wants_kernel && !wants_infer_meta))
      plan->infer_meta.reset();
    if (!wants_infer_meta && !plan->infer_meta && plan->HasPortedKernel() &&
        llvm::all_of(plan->kernels, [](const auto& each) {
          return each.second.function.has_value();
        }))
      plan->problems.clear();
    if (wants_infer_meta && !wants_kernel && !plan->HasPortedKernel())
      PlanInferMetaAlone(plan);
    KeepInferShapeForLod(plan, wants_infer_meta);
    if (!plan->HasPortedKernel() && !plan->infer_meta) return;
    std::optional<Problem> obstacle =
        WhyNotInPlace(*plan, wants_infer_meta && plan->infer_meta, &own_tree_);
    if (!obstacle && fork_)
      obstacle = ForkPhi(&own_tree_).WhyNameIsTaken(*plan);
    if (obstacle) {
      plan->problems = {*obstacle};
      DropKernels(plan);
      plan->infer_meta.reset();
    }
  }

  void PlanInferMetaAlone(OperatorPlan* plan) {
    // With any other obstacle, what the kernel does with its slots is not
    // known.
    const bool is_understood =
        llvm::all_of(plan->problems, [](const Problem& each) {
          return llvm::is_contained(
              {Diag::kUnsupportedApi, Diag::kHelperUndefined,
               Diag::kSharedState, Diag::kConflictingEdits},
              each.id);
        });
    if (plan->facts == nullptr || !is_understood) return;
    plan->problems.clear();
    plan->infer_meta_alone = true;
    PlanInferMeta(program_,
                  HasMovedKernel(*plan)
                      ? folder_.Recall(*plan).value_or(OutputTypes())
                      : TypesOfOutputs(program_, *plan),
                  &collector_, plan);
  }

  bool Verifies(const Files& port, const Manifest& manifest) {
    for (const OperatorPlan& plan : plans_) {
      if (!plan.infer_meta_alone || !plan.infer_meta) continue;
      report_.Add(program_.files().Locate(
          Severity::kError,
          {plan.where, Diag::kUnverified,
           "an InferMeta is only verified together with the port of its "
           "fluid kernel; run without --verify"},
          plan.name));
      return false;
    }
    ScratchFolder scratch;
    if (!fork_) {
      WritePort(scratch.path(), port, manifest);
    } else if (!WriteWithForksHelpers(manifest, scratch.path())) {
      return false;
    }
    Verify(scratch.path(), ReadManifest(scratch.path()), *options_.verify,
           &report_);
    const bool agrees = llvm::all_of(
        manifest.operators, [this](const ManifestOperator& ported) {
          const OperatorResult& result = *report_.Find(ported.result.name);
          return llvm::all_of(result.backends, [&result](const auto& entry) {
            const json::Array* lacking =
                entry.second.verification.getArray("lacking");
            const bool is_first = entry.first == result.backends.begin()->first;
            return entry.second.status != Status::kMismatch &&
                   !entry.second.failed_to_build &&
                   (lacking != nullptr ? lacking->empty() : !is_first);
          });
        });
    // The diagnostics name logs and cases in it.
    if (!agrees) scratch.Keep();
    return agrees;
  }

  // The fork's phi cannot run without its build. So what is checked is a port
  // that carries the fork's helpers, where the one in place calls them.
  bool WriteWithForksHelpers(const Manifest& manifest, const fs::path& folder) {
    TreeOptions options = tree_.options();
    options.borrows_phi = false;
    SourceTree tree(std::move(options));
    Parser parser(parser_.limits(), &tree);
    std::vector<std::string> names;
    names.reserve(manifest.operators.size());
    for (const ManifestOperator& each : manifest.operators)
      names.push_back(each.result.name);
    Report apart;
    Port({names, folder, name_}, &tree, &parser, &apart);
    bool is_whole = true;
    for (const std::string& name : names) {
      if (apart.Find(name)->status() != Status::kRefused) continue;
      is_whole = false;
      report_.AddFor(
          *report_.Find(name), Severity::kError, Diag::kUnverified,
          "it cannot run without a build of the fork; `port -o DIR` says why");
    }
    return is_whole;
  }

  std::vector<FileChange> PlanChanges() {
    TreeTexts texts;
    for (OperatorPlan& plan : plans_) {
      if (options_.halves == Halves::kKernel) plan.infer_meta.reset();
      if (options_.halves == Halves::kInferMeta) DropKernels(&plan);
      plan.infer_meta_alone = plan.infer_meta && !plan.HasPortedKernel();
      if (plan.infer_meta) folder_.Forget(plan, &texts);
      if (!fork_ && plan.HasPortedKernel() && !plan.infer_meta &&
          !HasMovedInferMeta(plan))
        folder_.Remember(plan, TypesOfOutputs(program_, plan), &texts);
    }
    const Sources sources =
        EmitSources(program_, PortedParts(&plans_), name_, &collector_, fork_);
    folder_.Add(plans_, sources.files, &texts);
    if (fork_) {
      const ForkPhi phi(&own_tree_);
      for (auto& [path, text] : texts) text = FormatCpp(phi.Spelled(*text));
      phi.EditBuild(plans_, sources, folder_, &texts, &report_);
      phi.AddYaml(plans_, &texts, &report_);
    } else {
      EditBuildLists(NewSourcesByOld(sources), &tree_, &texts, &report_);
    }
    EditOriginals(program_, plans_, name_, folder_, &own_tree_, &texts,
                  &report_);

    std::vector<FileChange> changes;
    for (auto& [path, text] : texts)
      changes.push_back({path,
                         fs::exists(path)
                             ? std::optional(tree_.files().Bytes(path))
                             : std::nullopt,
                         std::move(text)});
    return changes;
  }

  // By old source, the new ones that must be built wherever it is.
  std::map<std::string, std::set<std::string>> NewSourcesByOld(
      const Sources& sources) const {
    std::map<std::string, std::set<std::string>> beside;
    for (const auto& [part, paths] : sources.compiled_for) {
      const std::string& home = part.plan->unit->source;
      for (const std::string& path : paths) {
        // A helper is built beside its own original, whose flags it needs, if
        // a build list that can be edited may name that.
        const std::string& own = sources.units.at(path)->source;
        const bool has_own_flags =
            sources.units.at(path)->flags != part.function()->unit->flags;
        const std::string& original = tree_.IsEditable(own) || has_own_flags
                                          ? own
                                          : part.function()->unit->source;
        beside[IsCuda(path) == IsCuda(original) ? original
               : IsCuda(path) ? fs::path(home).replace_extension(".cu").string()
                              : home]
            .insert(folder_.PathOf(path));
      }
      if (!fs::exists(folder_.PathOf(MappingPath(*part.plan))))
        beside[home].insert(folder_.PathOf(MappingPath(*part.plan)));
    }
    return beside;
  }

  // Parses every source that includes an edited file, whatever its backend. In
  // a fork the new ones too, as they now share files.
  bool StillParses(const std::vector<FileChange>& changes) {
    Texts planned;
    std::set<std::string> gone;
    std::vector<Source> sources;
    const auto add = [&sources](const std::string& path) {
      sources.push_back({path, IsCuda(path) ? Backend::kGpu : Backend::kCpu});
    };
    for (const FileChange& change : changes) {
      if (!change.after) gone.insert(change.path);
      // A header of the API's generators only gains an #include of a new one.
      if (change.after && !(change.before && fork_.IsFramework(change.path)))
        planned[change.path] = *change.after;
      if (fork_ && !change.before && IsSource(change.path)) add(change.path);
    }
    for (const std::string& path : own_tree_.ProjectFiles()) {
      if (IsSource(path) && gone.count(path) == 0 &&
          llvm::any_of(own_tree_.files().Reach(path),
                       [&planned](std::string_view each) {
                         return planned.count(std::string(each)) > 0;
                       }))
        add(path);
    }
    const WantedFacts errors{"", /*uses=*/false, /*bindings=*/true};
    std::map<std::string, ParseError> broken;
    own_parser_.Parse(
        "check", sources, errors,
        [&broken](const UnitFacts& unit) {
          if (!unit.errors.empty()) broken[unit.source] = unit.errors.front();
        },
        planned);
    llvm::erase_if(sources, [&broken](const Source& source) {
      return broken.count(source.path) == 0 || !fs::exists(source.path);
    });
    own_parser_.Parse("check", sources, errors,
                      [&broken](const UnitFacts& unit) {
                        if (!unit.errors.empty()) broken.erase(unit.source);
                      });
    for (const auto& [path, error] : broken)
      report_.Add(
          {Severity::kError, Diag::kNotInPlace, path, 0, 0,
           (fs::exists(path)
                ? "this file would no longer compile: "
                : "this new file would not compile with the tree's headers: ") +
               error.message});
    return broken.empty();
  }

  // Gives each operator the status of what is now in the tree.
  int Conclude(bool is_written) {
    bool is_done = !report_.HasError();
    for (const OperatorPlan& plan : plans_) {
      OperatorResult* result = report_.Find(plan.name);
      if (result == nullptr) continue;
      const bool has_infer_meta =
          HasMovedInferMeta(plan) || (is_written && plan.infer_meta);
      if (HasMovedKernel(plan)) {
        for (const Backend backend : moved_.kernels.at(plan.name))
          result->backends[backend] = {Status::kMigrated};
      }
      for (auto& [backend, entry] : result->backends) {
        const bool was_planned = plan.HasPortedKernel() || plan.infer_meta;
        const bool has_kernel = entry.status == Status::kMigrated ||
                                (is_written && plan.HasPortedKernel() &&
                                 entry.status != Status::kRefused);
        if (has_kernel != has_infer_meta && (!was_planned || is_written) &&
            (entry.status != Status::kRefused || !plan.HasPortedKernel())) {
          entry.status = Status::kPartial;
          entry.remark =
              has_kernel ? "its kernel has moved" : "its InferMeta has moved";
        } else if (has_kernel &&
                   (entry.status == Status::kPartial ||
                    (entry.status == Status::kMigrated && was_planned))) {
          entry = {Status::kPorted};
        }
        is_done &= is_written || !was_planned;
      }
    }
    return is_done ? 0 : 1;
  }

  const InPlaceOptions& options_;
  LockedTree& locked_;
  Report& report_;
  SourceTree& tree_;
  Parser& parser_;
  SourceTree& own_tree_;
  Parser& own_parser_;
  const Fork& fork_;
  std::string name_;
  PhiFolder folder_;
  MovedHalves moved_;
  Program program_;
  HelperCollector collector_;
  std::list<OperatorPlan> plans_;
};

}  // namespace

int PortInPlace(const InPlaceOptions& options, SourceTree* tree, Parser* parser,
                LockedTree* locked, Report* report) {
  const bool is_fork = static_cast<bool>(FindFork(tree->options().paths));
  if (is_fork && options.halves == Halves::kInferMeta)
    throw CannotRun(
        "in a fork, an InferMeta only moves together with its kernel; leave "
        "out --only infermeta");
  if (options.operators.empty()) ReportSkippedSources(*tree, report);
  if (!is_fork)
    return InPlacePort(options, tree, parser, tree, parser, locked, report)
        .Run();
  TreeOptions own = tree->options();
  own.prefers_own_headers = true;
  SourceTree own_tree(std::move(own));
  Parser own_parser(parser->limits(), &own_tree);
  return InPlacePort(options, tree, parser, &own_tree, &own_parser, locked,
                     report)
      .Run();
}

}  // namespace fluid2phi
