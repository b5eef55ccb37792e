#include "frontend/parse_advice.h"

#include "api/refusals.h"
#include "base/cuda_headers.h"
#include "base/processes.h"
#include "frontend/source_files.h"

namespace fluid2phi {
namespace {

// By how a header's name starts, the command that installs it.
constexpr std::pair<const char*, const char*> kInstallers[] = {
    {"boost/", "apt-get install libboost-dev"},
    {"cblas.h", "apt-get install libopenblas-dev"},
    {"cublas", "pip install nvidia-cublas-cu12"},
    {"cudnn", "pip install nvidia-cudnn-cu12"},
    {"cufft", "pip install nvidia-cufft-cu12"},
    {"cusparse", "pip install nvidia-cusparse-cu12"},
    {"dlpack/", "apt-get install libdlpack-dev"},
    {"gflags/", "apt-get install libgflags-dev"},
    {"google/protobuf/", "apt-get install libprotobuf-dev"},
    {"nccl", "pip install nvidia-nccl-cu12"},
    {"xxhash.h", "apt-get install libxxhash-dev"}};

// What CUDA and its libraries have dropped, and what to write in its place.
constexpr std::pair<const char*, const char*> kSuccessors[] = {
    {"BaseTraits", "BaseTraits without its third argument"},
    {"CUFFT_INCOMPLETE_PARAMETER_LIST", "the remaining results of cuFFT"},
    {"CUFFT_LICENSE_ERROR", "the remaining results of cuFFT"},
    {"CUFFT_PARSE_ERROR", "the remaining results of cuFFT"},
    {"__all", "__all_sync"},
    {"__any", "__any_sync"},
    {"__ballot", "__ballot_sync"},
    {"__shfl", "__shfl_sync"},
    {"__shfl_down", "__shfl_down_sync"},
    {"__shfl_up", "__shfl_up_sync"},
    {"__shfl_xor", "__shfl_xor_sync"},
    {"cudaBindTexture", "cudaCreateTextureObject"},
    {"cudaThreadSynchronize", "cudaDeviceSynchronize"},
    {"cudnnGetRNNParamsSize", "cudnnGetRNNWeightSpaceSize"},
    {"cudnnGetRNNTrainingReserveSize", "cudnnGetRNNTempSpaceSizes"},
    {"cudnnGetRNNWorkspaceSize", "cudnnGetRNNTempSpaceSizes"},
    {"cudnnRNNBackwardData", "cudnnRNNBackwardData_v8"},
    {"cudnnRNNBackwardDataEx", "cudnnRNNBackwardData_v8"},
    {"cudnnRNNBackwardWeights", "cudnnRNNBackwardWeights_v8"},
    {"cudnnRNNBackwardWeightsEx", "cudnnRNNBackwardWeights_v8"},
    {"cudnnRNNForwardInference", "cudnnRNNForward"},
    {"cudnnRNNForwardInferenceEx", "cudnnRNNForward"},
    {"cudnnRNNForwardTraining", "cudnnRNNForward"},
    {"cudnnRNNForwardTrainingEx", "cudnnRNNForward"},
    {"cudnnSetRNNDescriptor", "cudnnSetRNNDescriptor_v8"},
    {"cudnnSetRNNDescriptor_v6", "cudnnSetRNNDescriptor_v8"},
    {"cudnnSetRNNPaddingMode", "cudnnSetRNNDescriptor_v8"},
    {"texture", "cudaTextureObject_t"}};

std::string AdviceOnHeader(StringRef header) {
  for (const auto& [start, command] : kInstallers) {
    if (header.starts_with(start))
      return StrCat("a library is missing; get it with `", command, "`");
  }
  if (header.ends_with(".pb.h") && FindProgram("protoc").empty())
    return "your build generates that; give its folder with -p, or get protoc "
           "with `apt-get install protobuf-compiler libprotobuf-dev`";
  if (header.starts_with(kOperatorsPrefix))
    return "a file is missing, which Paddle's wheels never had; copy it from "
           "the source of your release to the same path under your project, or "
           "name that source's top folder with -I";
  const std::string refusal = WhyHeaderIsRefused(header);
  return refusal.empty() ? "a file is missing; name its folder with -I, or "
                           "give your build's folder with -p"
                         : refusal;
}

}  // namespace

const char* SuccessorInCuda(const ParseError& error, Backend backend) {
  StringRef name = error.subject;
  name.consume_front("paddle::platform::dynload::");
  for (const auto& [dropped, successor] : kSuccessors) {
    if (backend == Backend::kGpu && name == dropped) return successor;
  }
  return nullptr;
}

std::string AdviceOn(const ParseError& error, Backend backend) {
  if (error.gave_up())
    return "raise the limit that the message names; a crash is fluid2phi's "
           "fault, so please report it";
  if (error.kind == ParseError::Kind::kNotConstant)
    return "g++ also computes math functions at compile time, and Clang does "
           "not; write const in place of constexpr";
  if (error.kind == ParseError::Kind::kInitialisedVariableArray)
    return "only g++ accepts that; drop the initialiser, and fill the array in "
           "the next statement";
  const StringRef subject = error.subject;
  if (const char* successor = SuccessorInCuda(error, backend))
    return StrCat("today's CUDA has dropped it; use ", successor);
  if (error.IsDeviceDataOfLod())
    return "the runtime has that for a framework::Vector and for a tensor's "
           "lod(), but not for a variable declared as framework::LoD; declare "
           "it with auto, or copy the level into a framework::Vector";
  if (backend == Backend::kGpu && NvidiaIncludeDirs().empty() &&
      !subject.starts_with("paddle"))
    return StrCat(
        "NVIDIA's headers were not found, and the stand-ins for them lack "
        "much; get them with `",
        kHowToGetCudaHeaders, "`, and nvidia-cudnn-cu12 for cuDNN");
  if (error.lacks_header) return AdviceOnHeader(subject);
  if (const std::string refusal = WhyNameIsRefused(subject); !refusal.empty())
    return refusal;
  for (const char* library : {"cublas", "cudnn", "cusolver"}) {
    if (backend == Backend::kGpu && subject.contains_insensitive(library))
      return StrCat(
          "if that library is missing, get it with `pip install nvidia-",
          library,
          "-cu12`; if it is there, call the name without "
          "`platform::dynload::`, or use its successor");
  }
  if (error.kind == ParseError::Kind::kUndeclared)
    return "the source lacks an #include for that name, or a -D that its build "
           "gave; add it, give the build's flags after `--`, or give its "
           "folder with -p";
  return "if your compiler accepts the file, give its flags after `--`, or the "
         "release with --dialect; if that does not help, the fault is "
         "fluid2phi's, so please report it";
}

}  // namespace fluid2phi
