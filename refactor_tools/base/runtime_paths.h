// Where the command finds the runtime: in the prefix where it is installed, or
// else in the checkout and the build folder where it was built.
#pragma once

#include <map>
#include <string>

namespace fluid2phi {

const char* Version();
// The real path, as Clang reports it, of a file or folder that is installed
// with the tool.
std::string DataPath(const char* relative);
// Holds fluid2phiConfig.cmake.
std::string PackageDir();
std::string LibraryDir();
std::string EigenIncludeDir();
// The part of Boost that a package takes along.
std::string PortableBoostDir();
// Holds the headers of glog and BLAS. Only a self-contained build has it.
std::string BundledIncludeDir();
std::string ClangResourceDir();
// Empty if there is none, or the runtime was built without CUDA.
std::string CudaCompiler();
bool WasBuiltWithCuda();
// Reads a template of resources/support/. The replacements are not searched
// again, so a user's text stays as it is.
std::string FillIn(const std::string& name,
                   const std::map<std::string, std::string>& placeholders);

inline const std::string kVersion = Version();
inline const std::string kPhiIncludeDir = DataPath("phi/include/");
inline const std::string kLegacyIncludeDir = DataPath("legacy/include/");
inline const std::string kBridgeIncludeDir = DataPath("bridge/include/");
inline const std::string kBuiltinIncludeDir =
    DataPath("bridge/builtin/include/");
inline const std::string kKernelsIncludeDir = DataPath("phi/kernels/include/");
// What stands in for names that the CUDA toolkit has dropped. It counts as the
// toolkit's.
inline const std::string kToolkitShimDir =
    kLegacyIncludeDir + "fluid2phi/toolkit/";
// Code of ours that a port carries along like the user's own: these headers,
// the helpers that a tree may lack, and definitions for headers that it copied.
inline const std::string kCarriedIncludeDir =
    kLegacyIncludeDir + "fluid2phi/carried/";
inline const std::string kLegacyLibraryDir = DataPath("legacy/library/");
inline const std::string kLegacyHelperDir = DataPath("legacy/helpers/");
inline const std::string kBuiltInRules =
    DataPath("refactor_tools/api/fluid_api.yaml");
inline const std::string kCudaStubDir =
    DataPath("refactor_tools/resources/cuda_stubs/");
inline const std::string kForkHeaderDir =
    DataPath("refactor_tools/resources/fork/");
inline const std::string kExtensionApiDir =
    DataPath("refactor_tools/resources/extension_api");
inline const std::string kSupportDir =
    DataPath("refactor_tools/resources/support/");
inline const std::string kCheckScript = kSupportDir + "run_check.sh";
inline const std::string kPreamble =
    DataPath("refactor_tools/resources/preamble.h.in");
inline const std::string kPaddlePackageDir =
    DataPath("refactor_tools/resources/paddle_package");
inline const std::string kHostedDir =
    DataPath("refactor_tools/resources/hosted");
inline const std::string kEmulatedDir =
    DataPath("refactor_tools/resources/emulated");
inline const std::string kPaddleServer =
    DataPath("bridge/checker/paddle/serve.py");
inline const std::string kTestRecorder =
    DataPath("bridge/checker/op_tests/record.py");
inline const std::string kEigenIncludeDir = EigenIncludeDir();
inline const std::string kClangResourceDir = ClangResourceDir();

}  // namespace fluid2phi
