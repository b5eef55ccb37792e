// The stable names of diagnostics. Each has an entry in docs/diagnostics.md.
#pragma once

namespace fluid2phi::id {

inline constexpr char kParseError[] = "parse-error";
inline constexpr char kFileSkipped[] = "file-skipped";
inline constexpr char kHeaderFromTree[] = "header-from-tree";
inline constexpr char kDuplicateOperator[] = "duplicate-operator";
inline constexpr char kNoKernel[] = "no-kernel";
inline constexpr char kNoOperator[] = "no-operator";
inline constexpr char kUnknownSignature[] = "unknown-signature";
inline constexpr char kKernelSelection[] = "kernel-selection";
inline constexpr char kKernelClass[] = "kernel-class";
inline constexpr char kUnsupportedApi[] = "unsupported-api";
inline constexpr char kContextUse[] = "context-use";
inline constexpr char kComputedName[] = "computed-name";
inline constexpr char kVariableType[] = "variable-type";
inline constexpr char kInMacro[] = "in-macro";
inline constexpr char kConflictingEdits[] = "conflicting-edits";
inline constexpr char kHelperUndefined[] = "helper-undefined";
inline constexpr char kSharedState[] = "shared-state";
inline constexpr char kNotCarried[] = "not-carried";
inline constexpr char kConflictingFlags[] = "conflicting-flags";
inline constexpr char kCpuStub[] = "cpu-stub";
inline constexpr char kUnknownInPlace[] = "unknown-in-place";
inline constexpr char kRunsInPlace[] = "runs-in-place";
inline constexpr char kTextLost[] = "text-lost";
inline constexpr char kOutputDtype[] = "output-dtype";
inline constexpr char kStaysInOperator[] = "stays-in-operator";
inline constexpr char kBranchNotPorted[] = "branch-not-ported";
inline constexpr char kPortDoesNotCompile[] = "port-does-not-compile";
inline constexpr char kNotInPaddle[] = "not-in-paddle";
inline constexpr char kNoPaddleGradient[] = "no-paddle-gradient";
inline constexpr char kBuildFailed[] = "build-failed";
inline constexpr char kMismatch[] = "mismatch";
inline constexpr char kUnverified[] = "unverified";
inline constexpr char kUnwrittenOutput[] = "unwritten-output";
inline constexpr char kOutOfBounds[] = "out-of-bounds";
inline constexpr char kAbsentGradient[] = "absent-gradient";
inline constexpr char kOriginalCrash[] = "original-crash";
inline constexpr char kUnusedCase[] = "unused-case";
inline constexpr char kLodLevel[] = "lod-level";
inline constexpr char kTensorArray[] = "tensor-array";
inline constexpr char kValueTensor[] = "value-tensor";
inline constexpr char kShapeInKernel[] = "shape-in-kernel";
inline constexpr char kNotExported[] = "not-exported";
inline constexpr char kNeedsPort[] = "needs-port";
inline constexpr char kOwnHelper[] = "own-helper";
inline constexpr char kOptedOut[] = "opted-out";
inline constexpr char kOutsidePaths[] = "outside-paths";
inline constexpr char kNotParsed[] = "not-parsed";
inline constexpr char kBranchNotParsed[] = "branch-not-parsed";
inline constexpr char kNeverInstantiated[] = "never-instantiated";
inline constexpr char kUnseenUser[] = "unseen-user";
inline constexpr char kFluidInterface[] = "fluid-interface";
inline constexpr char kChangesMeaning[] = "changes-meaning";
inline constexpr char kNoContext[] = "no-context";
inline constexpr char kOtherDevice[] = "other-device";
inline constexpr char kStillNeeded[] = "still-needed";
inline constexpr char kRewriteFailsCheck[] = "rewrite-fails-check";
inline constexpr char kBuildChange[] = "build-change";
inline constexpr char kNotInPlace[] = "not-in-place";
inline constexpr char kPythonCaller[] = "python-caller";

}  // namespace fluid2phi::id
