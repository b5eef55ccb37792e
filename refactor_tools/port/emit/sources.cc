#include "port/emit/sources.h"

#include "api/headers.h"
#include "base/files.h"
#include "base/quoting.h"
#include "base/runtime_paths.h"
#include "llvm/ADT/SetOperations.h"
#include "port/emit/cpp_file.h"
#include "port/emit/fork_layout.h"
#include "port/emit/kernel_functions.h"
#include "port/emit/registrations.h"
#include "port/plan/placement.h"

namespace fluid2phi {
namespace {

constexpr char kKernelTemplate[] = "template <typename T, typename Context>\n";

std::string Quoted(const std::string& path) { return '"' + path + '"'; }

class Emitter {
 public:
  Emitter(const Program& program, const std::vector<Part>& parts,
          const std::string& port_namespace, HelperCollector* collector,
          const Fork& fork)
      : program_(program),
        parts_(parts.begin(), parts.end()),
        namespace_(port_namespace),
        collector_(*collector),
        layout_(fork, parts, port_namespace),
        functions_(parts, port_namespace, collector) {
    for (const StringRef quoted : header::kAllSupport)
      taken_paths_.insert(quoted.trim('"').str());
    for (const Part& part : parts) {
      GatherHelpers(part, *part.function());
      if (!part.backend && part.plan->package_checks)
        GatherHelpers(part, part.plan->package_checks->function);
    }
    for (const auto& [file, chunks] : headers_) AddHelperHeader(file, chunks);
    for (const auto& [unit, chunks] : compiled_) {
      const std::string& path =
          HelperPath(unit->source, Extension(unit->backend));
      Add(path, StartSource(unit->source, *unit, chunks, excluded_[unit]));
      result.units[path] = unit;
    }
    std::map<std::pair<std::string, Backend>, std::vector<Part>> kernels;
    for (const Part& part : parts) {
      if (part.backend) {
        kernels[{layout_.KernelStem(*part.plan), *part.backend}].push_back(
            part);
      } else if (part.plan->infer_meta) {
        AddInferMeta(part, *part.plan->infer_meta);
        if (part.plan->package_checks)
          AddChecks(part, *part.plan->package_checks);
      }
    }
    for (const auto& [place, together] : kernels)
      AddKernels(place.first, place.second, together);
    for (const auto& [path, file] : kernel_headers_) Add(path, file);
    layout_.TrimSupport(&result.files);
  }

  Sources result;

 private:
  struct CarriedChunk {
    const Chunk* chunk = nullptr;
    Backends backends;
  };

  static const char* Extension(Backend backend) {
    return backend == Backend::kCpu ? ".cc" : ".cu";
  }

  // Under kernels/funcs, as it lay under operators/ or phi's funcs/.
  const std::string& HelperPath(const std::string& file,
                                const char* extension) {
    std::string& path = helper_paths_[file + extension];
    if (!path.empty()) return path;
    size_t start = file.rfind('/') + 1;
    for (const std::string_view root : {"/operators/", "/phi/kernels/funcs/"}) {
      if (const size_t at = file.rfind(root); at != std::string::npos)
        start = at + root.size();
    }
    fs::path relative = PortablePath(file.substr(start));
    const std::string stem =
        "kernels/funcs/" + relative.replace_extension().string();
    path = stem + extension;
    for (int copy = 2; !taken_paths_.insert(path).second; ++copy)
      path = StrCat(stem, "_", copy, extension);
    return path;
  }

  void GatherHelpers(const Part& part, const PortedFunction& function) {
    const auto gather = [this](const UnitFacts& unit, const Chunks& chunks) {
      for (const Chunk* chunk : chunks) {
        if (chunk->span.file == unit.source) continue;
        CarriedChunk& carried = headers_[chunk->span.file][chunk->span.range];
        if (carried.chunk == nullptr || chunk->source == Chunk::Source::kParsed)
          carried.chunk = chunk;
        carried.backends.insert(unit.backend);
      }
    };
    gather(*function.unit, function.carried.visible);
    for (const auto& [unit, conditions] : function.carried.excluded_in_compiled)
      excluded_[unit].insert(conditions.begin(), conditions.end());
    for (const auto& [unit, chunks] : function.carried.compiled) {
      gather(*unit, chunks);
      compiled_[unit].insert(chunks.begin(), chunks.end());
      result.compiled_for[part].insert(
          HelperPath(unit->source, Extension(unit->backend)));
    }
  }

  CppFile Start(const std::string& original, bool is_header) const {
    const SourceText& text = program_.Text(original);
    return {std::string(text.Text(text.LicenceHeader())), is_header};
  }

  std::set<std::string> IncludesOf(const Rendering& code,
                                   const std::string& own_file) {
    std::set<std::string> includes = code.includes;
    for (const std::string& header : code.user_headers) {
      if (header != own_file && headers_.count(header) > 0)
        includes.insert(Quoted(HelperPath(header, ".h")));
    }
    return includes;
  }

  static void AddIncludes(
      const std::map<Backend, std::set<std::string>>& by_backend,
      CppFile* file) {
    for (const auto& [backend, includes] : by_backend) {
      for (const std::string& include : includes) {
        const bool for_all = backend == by_backend.begin()->first ||
                             file->includes.count(include) > 0;
        (for_all ? file->includes : file->cuda_includes).insert(include);
      }
    }
  }

  void AddChunk(const Chunk& chunk, const Rendering& code,
                CppFile* file) const {
    if (chunk.place == Chunk::Place::kLeading &&
        chunk.source == Chunk::Source::kParsed) {
      StrAppend(&file->prologue, code.text, "\n\n");
      return;
    }
    CppFile::Piece& piece = file->pieces.emplace_back(CppFile::Piece{
        chunk.namespaces, functions_.Definition(chunk, code.text),
        chunk.place != Chunk::Place::kInPort});
    if (const auto apart = collector_.set_apart.find(chunk.span);
        apart != collector_.set_apart.end() && !piece.is_outside)
      piece.inline_namespace = apart->second;
    // Another file of the port may hold its own copy.
    if (chunk.role == Chunk::Role::kLocal &&
        !llvm::is_contained(piece.namespaces, ""))
      piece.namespaces.emplace_back();
  }

  // What one parse skipped, another may have seen, and cut a little otherwise.
  static bool IsParsedElsewhere(const Chunk& chunk,
                                const std::map<Range, CarriedChunk>& chunks) {
    return chunk.source != Chunk::Source::kParsed &&
           llvm::any_of(chunks, [&chunk](const auto& other) {
             return other.second.chunk->source == Chunk::Source::kParsed &&
                    other.first.begin < chunk.span.range.end &&
                    chunk.span.range.begin < other.first.end;
           });
  }

  void AddHelperHeader(const std::string& original,
                       const std::map<Range, CarriedChunk>& chunks) {
    CppFile file = Start(original, true);
    std::map<Backend, std::set<std::string>> includes;
    for (const auto& [range, carried] : chunks) {
      if (IsParsedElsewhere(*carried.chunk, chunks)) continue;
      AddChunk(*carried.chunk,
               collector_.Render(*carried.chunk, carried.backends), &file);
      for (const Backend backend : carried.backends) {
        // What another backend's branch includes may not exist for this one.
        const bool is_anothers =
            carried.chunk->source == Chunk::Source::kParsed &&
            !program_.WasParsed(original, range, {backend});
        includes[backend].merge(
            is_anothers
                ? std::set<std::string>()
                : IncludesOf(collector_.Render(*carried.chunk, {backend}),
                             original));
      }
    }
    // A helper that only the GPU needs still stands in the CPU's view of the
    // header.
    for (const auto& [range, carried] : chunks) {
      if (includes.count(Backend::kCpu) > 0 &&
          carried.backends.count(Backend::kCpu) == 0 &&
          program_.WasParsed(original, range, {Backend::kCpu})) {
        includes[Backend::kCpu].merge(IncludesOf(
            collector_.Render(*carried.chunk, {Backend::kCpu}), original));
      }
    }
    AddIncludes(includes, &file);
    includes_of_[Quoted(HelperPath(original, ".h"))] = file.includes;
    Add(HelperPath(original, ".h"), file);
  }

  // Leaves out the helpers that the code does not name, where a later one
  // brings them along.
  void DropIndirectHelpers(const std::set<std::string>& named,
                           CppFile* file) const {
    std::set<std::string> brought;
    std::vector<std::string> kept;
    for (const std::string& helper : llvm::reverse(file->helper_includes)) {
      if (named.count(helper) > 0 || brought.count(helper) == 0)
        kept.insert(kept.begin(), helper);
      for (std::vector<std::string> open = {helper}; !open.empty();) {
        const auto header = includes_of_.find(open.back());
        open.pop_back();
        if (header != includes_of_.end() &&
            brought.insert(header->first).second)
          llvm::append_range(open, header->second);
      }
    }
    file->helper_includes = std::move(kept);
  }

  // Whether the headers among `chunks` must keep their places: one follows
  // code of the source file, or several files change one macro.
  static bool OrderMatters(const UnitFacts& unit, const Chunks& chunks) {
    bool has_own_code = false;
    std::map<Entity, std::string> macro_files;
    return llvm::any_of(chunks, [&](const Chunk* chunk) {
      const std::string& file = chunk->span.file;
      const Entity& entity = *chunk->defines.begin();
      if (chunk->place == Chunk::Place::kLeading) return false;
      has_own_code |= file == unit.source;
      return file != unit.source &&
             (has_own_code ||
              (entity.is_macro() &&
               macro_files.try_emplace(entity, file).first->second != file));
    });
  }

  // A source file that includes the headers among `chunks` and holds the
  // others.
  CppFile StartSource(const std::string& original, const UnitFacts& unit,
                      const Chunks& chunks,
                      const std::set<std::string>& excluded,
                      const Rendering& own_code = {}) {
    CppFile file = Start(original, false);
    std::set<std::string> named = IncludesOf(own_code, "");
    const bool keeps_order = OrderMatters(unit, chunks);
    std::set<std::string> included;
    for (const Chunk* chunk : chunks) {
      const Rendering& code = collector_.Render(*chunk, {unit.backend});
      const bool is_leading = chunk->place == Chunk::Place::kLeading &&
                              chunk->source == Chunk::Source::kParsed;
      if (chunk->span.file == unit.source || is_leading) {
        AddChunk(*chunk, code, &file);
        file.includes.insert(code.includes.begin(), code.includes.end());
        named.merge(IncludesOf(code, ""));
        continue;
      }
      const std::string header = Quoted(HelperPath(chunk->span.file, ".h"));
      if (!keeps_order || file.pieces.empty()) {
        file.IncludeHelper(header);
        included.insert(header);
      } else if (included.insert(header).second) {
        file.pieces.push_back({{}, "#include " + header, /*is_outside=*/true});
      }
    }
    if (!keeps_order) DropIndirectHelpers(named, &file);
    for (const std::string& condition : excluded)
      file.pieces.push_back(
          {{}, StrCat("#if ", condition, "\n", kNotPortedError, "\n#endif")});
    return file;
  }

  CppFile StartSource(const PortedFunction& function) {
    return StartSource(function.origin.file, *function.unit,
                       function.carried.visible, function.carried.excluded,
                       function.code);
  }

  // The function moves to the port's root, so it must still see its old
  // neighbours.
  static std::string UsingDirectives(const PortedFunction& function) {
    const Chunk* home = ChunkAround(*function.unit, function.origin);
    std::string directives;
    std::vector<std::string> path;
    for (const std::string& name : home == nullptr ? path : home->namespaces) {
      if (name.empty()) break;
      path.push_back(name);
      const bool is_inhabited =
          llvm::any_of(function.carried.visible, [&path](const Chunk* chunk) {
            return chunk->source == Chunk::Source::kParsed &&
                   chunk->place == Chunk::Place::kInPort &&
                   chunk->namespaces.size() >= path.size() &&
                   std::equal(path.begin(), path.end(),
                              chunk->namespaces.begin());
          });
      if (is_inhabited)
        StrAppend(&directives, "using namespace ", StrJoin(path, "::"),
                  ";\n\n");
    }
    return directives;
  }

  // Empty unless the kernel must work out its outputs' sizes first.
  std::string ShapesFromLodCall(const OperatorPlan& plan,
                                const KernelPlan& kernel) const {
    const bool is_emitted = llvm::any_of(parts_, [&plan](const Part& each) {
      return each.plan == &plan && !each.backend;
    });
    if (!is_emitted || !plan.infer_meta ||
        plan.infer_meta->shapes_from_lod.empty())
      return "";
    std::vector<std::string> arguments;
    for (const Parameter& each : plan.infer_meta->parameters)
      arguments.push_back(kernel.names.at(each.argument));
    return StrCat("\n", ShapesFromLodName(plan), "(", StrJoin(arguments, ", "),
                  ");");
  }

  // Whether the CUDA kernel, or a helper of its, copies a vector to the device.
  bool CopiesVectors(const OperatorPlan& plan) const {
    const auto gpu = plan.kernels.find(Backend::kGpu);
    if (gpu == plan.kernels.end() || !gpu->second.function) return false;
    const PortedFunction& function = *gpu->second.function;
    Chunks chunks = function.carried.visible;
    for (const auto& [unit, compiled] : function.carried.compiled)
      llvm::set_union(chunks, compiled);
    return function.code.includes.count(header::kDeviceVectors) > 0 ||
           llvm::any_of(chunks, [this](const Chunk* chunk) {
             return collector_.Render(*chunk, {Backend::kGpu})
                        .includes.count(header::kDeviceVectors) > 0;
           });
  }

  // The kernels are all of one unit.
  void AddKernels(const std::string& stem, Backend backend,
                  const std::vector<Part>& parts) {
    PortedFunction all = *parts.front().function();
    for (const Part& part : llvm::drop_begin(parts)) {
      const PortedFunction& function = *part.function();
      llvm::set_union(all.carried.visible, function.carried.visible);
      llvm::set_union(all.carried.excluded, function.carried.excluded);
      all.code.Append(function.code);
    }
    CppFile file = StartSource(all);
    file.own_header = Quoted(StrCat("kernels/", stem, "_kernel.h"));
    file.includes.insert(
        {backend == Backend::kCpu ? header::kCpuContext : header::kGpuContext,
         header::kKernelRegistry});
    for (const Part& part : parts) AddKernel(part, stem, &file);
    const std::string path = StrCat("kernels/", NameOf(backend), "/", stem,
                                    "_kernel", Extension(backend));
    for (const Part& part : parts) AddCompiled(part, path, file);
  }

  void AddKernel(const Part& part, const std::string& stem, CppFile* file) {
    const OperatorPlan& plan = *part.plan;
    const Backend backend = *part.backend;
    const PortedFunction& function = *part.function();
    const auto header_file = [&](const std::string& path) {
      return &kernel_headers_
                  .try_emplace(path, Start(function.origin.file, true))
                  .first->second;
    };
    const bool is_first = declared_.insert(&plan).second;
    if (is_first) {
      CppFile* header = header_file(StrCat("kernels/", stem, "_kernel.h"));
      *header = DeclareKernel(plan, std::move(*header));
      layout_.Export(plan.kernel_name, header);
    }
    StrAppend(&file->registration, file->registration.empty() ? "" : "\n",
              RegisterKernel(plan, backend, namespace_));
    const KernelPlan& kernel = plan.kernels.at(backend);
    const std::string prologue = ShapesFromLodCall(plan, kernel);
    const bool copies_vectors = CopiesVectors(plan);
    const auto owning_vectors = [&](std::string text, CppFile* holder) {
      if (!copies_vectors) return text;
      holder->includes.insert(header::kDeviceVectors);
      return text.insert(text.find('{') + 1,
                         "\nconst DeviceVectors device_vectors;");
    };
    const auto define = [&](std::string text, CppFile* holder) {
      text = owning_vectors(std::move(text), holder);
      if (!prologue.empty()) {
        holder->includes.insert(Quoted(InferMetaStem(plan) + ".h"));
        text.insert(text.find('{') + 1, prologue);
      }
      return CppFile::Piece{
          {},
          StrCat(UsingDirectives(function), function.comment, kKernelTemplate,
                 "void ", plan.kernel_name, text)};
    };

    const Part cpu{part.plan, Backend::kCpu};
    const Part gpu{part.plan, Backend::kGpu};
    if (parts_.count(cpu) > 0 && parts_.count(gpu) > 0 &&
        !plan.kernels.at(Backend::kGpu).shared_text.empty()) {
      const std::string path = StrCat("kernels/impl/", stem, "_kernel_impl.h");
      file->IncludeHelper(Quoted(path));
      if (is_first) {
        CppFile* shared = header_file(path);
        shared->own_header = file->own_header;
        AddIncludes({{Backend::kCpu, IncludesOf(cpu.function()->code, "")},
                     {Backend::kGpu, IncludesOf(gpu.function()->code, "")}},
                    shared);
        shared->pieces.push_back(
            define(plan.kernels.at(Backend::kGpu).shared_text, shared));
      }
    } else {
      llvm::set_union(file->includes, function.code.includes);
      file->pieces.push_back(
          define(functions_.WithCalls(kernel, function.code.text), file));
    }
    for (const auto& [variant, text] :
         llvm::zip(plan.sparse_variants, kernel.sparse_texts))
      file->pieces.push_back(
          {{},
           StrCat(kKernelTemplate, "void ", SparseKernelName(plan, variant),
                  owning_vectors(functions_.WithCalls(kernel, text), file))});
    if (layout_.NeedsMapping(plan))
      Add(MappingPath(plan),
          MapArguments(plan, namespace_, Start(plan.where.file, false)));
  }

  void AddInferMeta(const Part& part, const InferMetaPlan& infer_meta) {
    const OperatorPlan& plan = *part.plan;
    const PortedFunction& function = infer_meta.function;
    const std::string stem = InferMetaStem(plan);
    CppFile declaration =
        DeclareInferMeta(plan, infer_meta, Start(function.origin.file, true));
    layout_.Export(InferMetaName(plan), &declaration);
    Add(stem + ".h", declaration);

    CppFile file = StartSource(function);
    file.own_header = Quoted(stem + ".h");
    llvm::set_union(file.includes, function.code.includes);
    file.includes.insert(header::kInferMetaUtils);
    file.pieces.push_back(
        {{},
         StrCat(UsingDirectives(function), function.comment, "void ",
                InferMetaName(plan), function.code.text)});
    if (!infer_meta.shapes_from_lod.empty()) {
      const std::string head = ShapesFromLodHead(plan, &file);
      file.pieces.push_back({{}, head + infer_meta.shapes_from_lod});
    }
    if (layout_.RegistersInferMetas())
      file.registration = StrCat("PD_REGISTER_INFER_META_FN(", plan.name, ", ",
                                 namespace_, "::", InferMetaName(plan), ");\n");
    AddCompiled(part, stem + ".cc", file);
    if (plan.infer_meta_alone)
      Add(MappingPath(plan),
          MapArguments(plan, namespace_, Start(plan.where.file, false)));
  }

  void AddChecks(const Part& part, const ChecksPlan& checks) {
    const PortedFunction& function = checks.function;
    CppFile file = StartSource(function);
    llvm::set_union(file.includes, function.code.includes);
    file.pieces.push_back({{}, UsingDirectives(function) + function.code.text});
    file.registration =
        StrReplaceAll(checks.registration, {{"@NAMESPACE@", namespace_}});
    AddCompiled(part, StrCat("package/checks/", part.plan->name, ".cc"), file);
  }

  void AddCompiled(const Part& part, const std::string& path,
                   const CppFile& file) {
    Add(path, file);
    result.compiled_for[part].insert(path);
    result.units[path] = part.function()->unit;
  }

  void Add(const std::string& path, const CppFile& file) {
    AddSupportFor(result.files[path] = file.Text(namespace_));
  }

  void AddSupportFor(StringRef code) {
    for (const StringRef quoted : header::kAllSupport) {
      const std::string support = quoted.trim('"').str();
      if (result.files.count(support) > 0 || !code.contains(quoted)) continue;
      const std::string name = support.substr(support.rfind('/') + 1);
      // The legacy runtime needs the toolkit's dropped names too.
      const std::string source = fs::exists(kToolkitShimDir + name)
                                     ? kToolkitShimDir + name
                                     : StrCat(kSupportDir, name, ".in");
      AddSupportFor(result.files[support] = FormatCpp(StrReplaceAll(
                        ReadFile(source), {{"@NAMESPACE@", namespace_}})));
    }
  }

  const Program& program_;
  std::set<Part> parts_;
  const std::string& namespace_;
  HelperCollector& collector_;
  ForkLayout layout_;
  KernelFunctions functions_;
  std::map<std::string, CppFile> kernel_headers_;
  std::set<const OperatorPlan*> declared_;
  std::map<std::string, std::map<Range, CarriedChunk>> headers_;
  std::map<const UnitFacts*, Chunks> compiled_;
  std::map<const UnitFacts*, std::set<std::string>> excluded_;
  std::map<std::string, std::string> helper_paths_;
  std::set<std::string> taken_paths_;
  // The includes of each carried header. Both are written as after #include.
  std::map<std::string, std::set<std::string>> includes_of_;
};

}  // namespace

const PortedFunction* Part::function() const {
  if (!backend) return plan->infer_meta ? &plan->infer_meta->function : nullptr;
  const std::optional<PortedFunction>& kernel =
      plan->kernels.at(*backend).function;
  return kernel ? &*kernel : nullptr;
}

std::vector<Part> PortedParts(std::list<OperatorPlan>* plans) {
  std::vector<Part> parts;
  for (OperatorPlan& plan : *plans) {
    if (!plan.HasPortedKernel() && !plan.infer_meta_alone) continue;
    for (const auto& [backend, kernel] : plan.kernels) {
      if (kernel.function) parts.push_back({&plan, backend});
    }
    if (plan.infer_meta) parts.push_back({&plan, std::nullopt});
  }
  return parts;
}

Sources EmitSources(const Program& program, const std::vector<Part>& parts,
                    const std::string& port_namespace,
                    HelperCollector* collector, const Fork& fork) {
  return std::move(
      Emitter(program, parts, port_namespace, collector, fork).result);
}

}  // namespace fluid2phi
