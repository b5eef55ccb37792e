#include "command/build.h"

#include "command/machine.h"
#include "llvm/Support/raw_ostream.h"
#include "runtime_paths.h"
#include "text/files.h"
#include "text/quoting.h"
#include "verify/dual_build.h"
#include "verify/hand_written.h"

namespace fluid2phi {
namespace {

namespace fs = std::filesystem;
namespace json = llvm::json;

constexpr int kListingVersion = 1;

// Paths are relative, since JSON cannot hold every folder's name.
json::Object Describe(const Library& library, const fs::path& folder) {
  if (library.error.empty())
    return json::Object{
        {"library", library.path.lexically_relative(folder).string()}};
  return json::Object{{"error", ValidUtf8(library.error)},
                      {"log", library.log.lexically_relative(folder).string()}};
}

}  // namespace

int Build(const Options& options) {
  Manifest manifest = ReadManifestFor(options.paths.front(), options);
  const fs::path folder = fs::canonical(options.paths.front());
  Report ignored;
  AdoptHandWritten(Registrations(folder), &manifest, &ignored);
  const Backend backend =
      options.backend == "gpu" ? Backend::kGpu : Backend::kCpu;
  if (backend == Backend::kGpu && CudaCompiler().empty())
    throw CannotRun(WhyNoCudaCompiler());
  std::vector<const ManifestOperator*> operators;
  for (const ManifestOperator& op : manifest.operators) {
    if (op.result.backends.count(BackendName(backend)) > 0)
      operators.push_back(&op);
  }

  const BuildLock lock(folder);
  const DualBuild build =
      BuildBoth(folder, manifest, operators, {backend}, options.jobs);
  bool complete = build.port.error.empty();
  json::Object originals;
  for (const ManifestOperator* op : operators) {
    const Library& original =
        build.port.error.empty() ? build.originals.at(op) : build.port;
    complete = complete && original.error.empty();
    originals[op->result.name] = Describe(original, folder);
  }
  json::Object facts;
  for (const ManifestOperator& op : manifest.operators)
    facts[op.result.name] = json::Object(op.facts);
  llvm::outs() << Pretty(json::Object{{"version", kListingVersion},
                                      {"runtime", kVersion},
                                      {"port", Describe(build.port, folder)},
                                      {"originals", std::move(originals)},
                                      {"facts", std::move(facts)}});
  return complete ? 0 : 1;
}

}  // namespace fluid2phi
