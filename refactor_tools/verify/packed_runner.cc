#include "verify/packed_runner.h"

#include <cstdlib>

#include "base/files.h"
#include "base/json_file.h"
#include "base/processes.h"
#include "base/quoting.h"
#include "base/runtime_paths.h"
#include "llvm/ADT/StringExtras.h"

namespace fluid2phi {
namespace {

constexpr int kRunnerVersion = 1;
constexpr char kRunnerFile[] = "runner.json";

// The C library and the driver must be that machine's; CUDA's own are too
// large.
bool StaysBehind(StringRef library) {
  return llvm::any_of(
      std::array{"ld-linux", "libc.", "libm.", "libdl.", "libpthread.",
                 "librt.", "libcuda.", "libcublas", "libcudnn", "libcufft",
                 "libcurand", "libcusolver", "libcusparse", "libnv"},
      [library](const char* start) { return library.starts_with(start); });
}

void CopyInto(const fs::path& from, const fs::path& to) {
  fs::create_directories(to.parent_path());
  fs::copy_file(from, to, fs::copy_options::skip_existing);
}

void CopyArraysNamedIn(const json::Value& value, const fs::path& from,
                       const fs::path& to) {
  if (const json::Object* object = value.getAsObject()) {
    for (const auto& entry : *object) CopyArraysNamedIn(entry.second, from, to);
  } else if (const json::Array* array = value.getAsArray()) {
    for (const json::Value& each : *array) CopyArraysNamedIn(each, from, to);
  } else if (const auto text = value.getAsString();
             text && text->ends_with(".npy")) {
    const fs::path file = text->str();
    if (file.is_absolute() || llvm::is_contained(file, ".."))
      throw CannotRun("--pack needs " + file.string() +
                      " under the folder of the file that names it");
    CopyInto(from / file, to / file);
  }
}

// The library's bytes without those that differ from one run of nvcc to the
// next: its process number in the names of temporary files, and so the build's
// id.
std::string Comparable(const fs::path& library) {
  using namespace std::string_view_literals;
  std::string bytes = ReadFile(library);
  for (const auto& [start, length] :
       {std::pair("tmpxft_"sv, 8),
        std::pair("\x14\0\0\0\3\0\0\0GNU\0"sv, 20)}) {
    for (size_t at = bytes.find(start); at != std::string::npos;
         at = bytes.find(start, at + 1))
      bytes.erase(at + start.size(), length);
  }
  return bytes;
}

}  // namespace

PackedRunner PackedRunner::Create(const fs::path& folder) {
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder)))
    throw CannotRun("--pack " + folder.string() +
                    ": give a new or empty folder");
  // PTX, which the driver compiles for any GPU since Turing.
  if (Environment("CUDAARCHS").empty()) setenv("CUDAARCHS", "75-virtual", 1);
  WriteFile(folder / kRunnerFile,
            Pretty(json::Object{
                {"version", kRunnerVersion},
                {"cuda_architectures", ValidUtf8(Environment("CUDAARCHS"))}}));
  CopyInto(kSupportDir + "run_packed.sh", folder / "run");
  fs::permissions(folder / "run", fs::perms::owner_exec, fs::perm_options::add);
  CopyInto(kCheckScript, folder / "bin/run_check.sh");
  PackedRunner runner(folder);
  runner.AddWithLibraries(kCheckerExecutable, "bin");
  return runner;
}

PackedRunner PackedRunner::Open(const fs::path& folder) {
  if (!fs::exists(folder / kRunnerFile))
    throw CannotRun(folder.string() + " is not a folder that --pack wrote");
  const json::Object settings = ReadJsonObject(folder / kRunnerFile);
  if (settings.getInteger("version") != kRunnerVersion)
    throw CannotRun(folder.string() + " was packed by a later fluid2phi");
  setenv("CUDAARCHS", TextIn(settings, "cuda_architectures").c_str(), 1);
  return PackedRunner(fs::absolute(folder));
}

fs::path PackedRunner::CheckFolder(const ManifestOperator& op,
                                   Backend backend) const {
  return folder_ / "checks" /
         StrCat(PortablePath(op.result.name), ".", NameOf(backend));
}

void PackedRunner::AddWithLibraries(const fs::path& binary,
                                    const char* subfolder) const {
  const fs::path copy = folder_ / subfolder / binary.filename();
  if (fs::exists(copy)) return;
  CopyInto(binary, copy);
  const ScratchFolder scratch;
  const int status = RunProcess({"ldd", binary}, scratch.path() / "list", 0);
  const std::string list = ReadFile(scratch.path() / "list");
  if (status != 0)
    throw CannotRun("ldd cannot read " + binary.string() + ": " + list);
  for (const StringRef line : llvm::split(list, '\n')) {
    const auto [name, found] = line.trim().split(" => ");
    if (found.starts_with("/") && !StaysBehind(name))
      CopyInto(found.rsplit(" (").first.str(), folder_ / "lib" / name.str());
  }
}

void PackedRunner::Pack(const ManifestOperator& op, Backend backend,
                        const CheckedBuild& build, const UserInputs& inputs,
                        const CheckOptions& options) {
  AddWithLibraries(build.port.path, NameOf(backend));
  AddWithLibraries(build.originals.at(&op).path, NameOf(backend));
  const ScratchFolder scratch;
  const fs::path check = CheckFolder(op, backend);
  json::Object request =
      CheckRequest(op, backend, build, inputs, options, scratch.path());
  for (const json::Value& source : *request.getArray("inputs")) {
    const json::Object& given = *source.getAsObject();
    if (const auto saved = given.getString("saved")) {
      const fs::path link = saved->str();
      CopyInto(link, check / link.filename());
    } else if (const auto recording = given.getString("op_tests")) {
      const fs::path link = recording->str();
      for (const fs::path& file : fs::directory_iterator(link))
        CopyInto(file, check / link.filename() / file.filename());
    } else {
      const fs::path link = given.getString("folder")->str();
      CopyArraysNamedIn(*given.get("operators"), link, check / link.filename());
    }
  }
  // The checker runs in the check's folder.
  WriteFile(check / "request",
            StrReplaceAll(Pretty(std::move(request)),
                          {{(scratch.path() / "build").string(),
                            StrCat("../../", NameOf(backend))},
                           {scratch.path().string(), "."}}));
}

CheckerResult PackedRunner::Unpack(const ManifestOperator& op, Backend backend,
                                   const CheckedBuild& build,
                                   const CheckOptions& options) {
  const fs::path check = CheckFolder(op, backend);
  if (!fs::exists(check))
    return {json::Object{
        {"lacking", json::Array{"a check, which the runner does not hold"}}}};
  for (const fs::path& library :
       {build.port.path, build.originals.at(&op).path}) {
    if (!compared_libraries_.insert(library).second) continue;
    const fs::path packed = folder_ / NameOf(backend) / library.filename();
    if (!fs::exists(packed) || Comparable(packed) != Comparable(library))
      throw CannotRun(StrCat(
          DisplayPath(packed),
          " is not what the sources give now. Pack again, or give the --op and "
          "compiler settings that --pack had"));
  }
  return ReadCheck(op, build, options, check);
}

}  // namespace fluid2phi
