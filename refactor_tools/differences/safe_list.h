// The one list of what may be done with fluid's types so that it means the same
// with phi's. `rewrite` and `port` both go by it, through doubts.h. What it
// does not name is made up for by an edit, or else stays or is refused.
//
// A dtype or layout, which phi numbers differently, may be
//   - stored, copied, returned, pointed to, and passed to the user's functions
//     or as fluid's own type;
//   - compared for equality with, or switched on against, its own type;
//   - printed, or named by a function of kOnlyInMessages, in an error or a log;
//   - kept in kHolders, and as a key only looked up (kLookUps);
//   - handed to kLibraryFunctions, with the user's own order if it is sorted.
// A value of any type whose default differs (the enums, DDim, Place, tensors)
// must be given a value. A new local tensor need not, if it gets a shape
// (kGiveShape) before anything but kIgnoreShape is done with it.
// A Tensor, which has no LoD but may be a LoDTensor's base, may be
//   - copied, while nothing asks the copy for its LoD (kReachLod);
//   - assigned, also by the library, if it is known to be no LoDTensor;
//   - moved from, if it is not used again.
// No type may be asked for its identity, and none of another size for its size.
// A function of kLenientInPhi is safe for a range that is known to be valid,
// and type() where nothing catches its error.
#pragma once

#include <string_view>
#include <utility>

namespace fluid2phi::safe {

// Classes of the standard library that only keep or pass on their elements.
inline constexpr std::string_view kHolders[] = {"allocator",
                                                "array",
                                                "atomic",
                                                "back_insert_iterator",
                                                "deque",
                                                "forward_list",
                                                "front_insert_iterator",
                                                "function",
                                                "future",
                                                "initializer_list",
                                                "insert_iterator",
                                                "list",
                                                "map",
                                                "multimap",
                                                "multiset",
                                                "optional",
                                                "pair",
                                                "queue",
                                                "reference_wrapper",
                                                "reverse_iterator",
                                                "set",
                                                "shared_ptr",
                                                "stack",
                                                "thread",
                                                "tuple",
                                                "unique_ptr",
                                                "unordered_map",
                                                "unordered_multimap",
                                                "unordered_multiset",
                                                "unordered_set",
                                                "variant",
                                                "vector",
                                                "weak_ptr"};

// Those of them whose elements are objects of just the element type.
inline constexpr std::string_view kOwners[] = {
    "array", "deque", "list", "map", "unordered_map", "vector"};

// What shows nothing of the order or the hash of a container's keys.
inline constexpr std::string_view kLookUps[] = {
    "at",         "cend",       "clear",     "count",
    "emplace",    "empty",      "end",       "erase",
    "find",       "forward",    "insert",    "insert_or_assign",
    "move",       "operator!=", "operator=", "operator==",
    "operator[]", "reserve",    "size",      "swap",
    "try_emplace"};

// What a function of the standard library does with the elements.
enum Treatment {
  kPassesOn = 0,
  // It compares or converts them, which is safe within one type.
  kMixes = 1,
  kAssigns = 2,
  // By operator<, unless it is given the user's comparison.
  kOrders = 4,
};

inline constexpr std::pair<std::string_view, int> kLibraryFunctions[] = {
    {"accumulate", kPassesOn},
    {"addressof", kPassesOn},
    {"advance", kPassesOn},
    {"all_of", kPassesOn},
    {"any_of", kPassesOn},
    {"as_const", kPassesOn},
    {"async", kPassesOn},
    {"back_inserter", kPassesOn},
    {"begin", kPassesOn},
    {"bind", kPassesOn},
    {"cbegin", kPassesOn},
    {"cend", kPassesOn},
    {"count_if", kPassesOn},
    {"cref", kPassesOn},
    {"data", kPassesOn},
    {"declval", kPassesOn},
    {"distance", kPassesOn},
    {"empty", kPassesOn},
    {"end", kPassesOn},
    {"find_if", kPassesOn},
    {"find_if_not", kPassesOn},
    {"for_each", kPassesOn},
    {"forward", kPassesOn},
    {"get", kPassesOn},
    {"get_if", kPassesOn},
    {"holds_alternative", kPassesOn},
    {"inserter", kPassesOn},
    {"make_optional", kPassesOn},
    {"make_pair", kPassesOn},
    {"make_shared", kPassesOn},
    {"make_tuple", kPassesOn},
    {"make_unique", kPassesOn},
    {"move", kPassesOn},
    {"next", kPassesOn},
    {"none_of", kPassesOn},
    {"operator!=", kPassesOn},
    {"operator+", kPassesOn},
    {"operator-", kPassesOn},
    {"operator==", kPassesOn},
    {"prev", kPassesOn},
    {"ref", kPassesOn},
    {"size", kPassesOn},

    {"count", kMixes},
    {"equal", kMixes},
    {"find", kMixes},

    {"copy", kMixes | kAssigns},
    {"copy_backward", kMixes | kAssigns},
    {"copy_if", kMixes | kAssigns},
    {"copy_n", kMixes | kAssigns},
    {"exchange", kMixes | kAssigns},
    {"fill", kMixes | kAssigns},
    {"fill_n", kMixes | kAssigns},
    {"generate", kAssigns},
    {"iter_swap", kAssigns},
    {"partition", kAssigns},
    {"remove", kMixes | kAssigns},
    {"remove_if", kAssigns},
    {"replace", kMixes | kAssigns},
    {"reverse", kAssigns},
    {"rotate", kAssigns},
    {"shuffle", kAssigns},
    {"swap", kAssigns},
    {"swap_ranges", kAssigns},
    {"tie", kAssigns},
    {"transform", kMixes | kAssigns},
    {"unique", kAssigns},

    {"binary_search", kOrders},
    {"lower_bound", kOrders},
    {"max", kOrders},
    {"max_element", kOrders},
    {"min", kOrders},
    {"min_element", kOrders},
    {"operator<", kOrders},
    {"operator<=", kOrders},
    {"operator>", kOrders},
    {"operator>=", kOrders},
    {"sort", kOrders | kAssigns},
    {"stable_sort", kOrders | kAssigns},
    {"upper_bound", kOrders}};

// The templates behind checks for equality: Paddle's, glog's and gtest's.
inline constexpr std::string_view kEqualityChecks[] = {
    "fluid2phi::internal::ComparableWith",
    "google::Check_EQImpl",
    "google::Check_NEImpl",
    "google::CheckNotNull",
    "google::GetReferenceableValue",
    "testing::internal::CmpHelperNE",
    "testing::internal::EqHelper::Compare"};

// phi's form gives another text: "float32" for "float".
inline constexpr std::string_view kOnlyInMessages[] = {
    "paddle::framework::DataLayoutToString",
    "paddle::framework::DataTypeToString"};

// phi's form goes on for some arguments for which fluid's throws.
inline constexpr std::string_view kLenientInPhi[] = {
    "paddle::framework::Tensor::Chunk", "paddle::framework::Tensor::Slice",
    "paddle::framework::Tensor::Split", "paddle::framework::Tensor::type",
    "paddle::framework::slice_ddim"};

// What StringToDataLayout takes in both; phi's also takes "NDHWC" and others.
inline constexpr std::string_view kLayoutNames[] = {"NCHW", "NHWC"};

// Members, and functions that fill a tensor through a pointer. mutable_data
// counts as the first kind if it is given a shape.
inline constexpr std::string_view kGiveShape[] = {"CastTensor",
                                                  "Copy",
                                                  "Resize",
                                                  "ShareDataNoCheckWith",
                                                  "ShareDataWith",
                                                  "TensorContainsInf",
                                                  "TensorContainsNAN",
                                                  "TensorCopy",
                                                  "TensorCopySync",
                                                  "TensorFromArray",
                                                  "TensorFromVector",
                                                  "TensorIsfinite",
                                                  "TransDataType",
                                                  "operator="};
inline constexpr std::string_view kIgnoreShape[] = {
    "Alloc",        "HostAlloc",  "IsInitialized", "ShareBufferWith",
    "clear",        "data",       "height",        "initialized",
    "layout",       "lod",        "mutable_data",  "mutable_lod",
    "mutable_rows", "numel",      "place",         "rows",
    "set_height",   "set_layout", "set_lod",       "set_rows",
    "set_type"};

// What fluid's Tensor inherits from phi's, and shows or passes on a LoD.
inline constexpr std::string_view kReachLod[] = {
    "NumElements", "NumLevels",   "lod",     "lod_element",
    "meta",        "mutable_lod", "set_lod", "set_meta"};

}  // namespace fluid2phi::safe
