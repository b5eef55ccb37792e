#include "verify/library_listing.h"

#include "base/files.h"
#include "base/machine.h"
#include "base/quoting.h"
#include "base/runtime_paths.h"
#include "llvm/Support/raw_ostream.h"
#include "verify/dual_build.h"
#include "verify/hand_written.h"

namespace fluid2phi {
namespace {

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

int BuildAndList(const fs::path& folder, Manifest manifest, Backend backend,
                 unsigned jobs) {
  Report ignored;
  AdoptHandWritten(Registrations(folder), &manifest, &ignored);

  if (backend == Backend::kGpu && CudaCompiler().empty())
    throw CannotRun(WhyNoCudaCompiler());
  std::vector<const ManifestOperator*> operators;
  for (const ManifestOperator& op : manifest.operators) {
    if (op.result.backends.count(backend) > 0) operators.push_back(&op);
  }

  const BuildLock lock(folder);
  const DualBuild build =
      BuildBoth(folder, manifest, operators, {backend}, jobs);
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
