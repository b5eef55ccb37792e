// The one list of what may be done with fluid's types so that it means the same
// with phi's. `rewrite` and `port` both go by it, through unsafe_uses.h. What
// it does not name is made up for by an edit, or else stays or is refused.
//
// A dtype or layout, which phi numbers differently, may be
//   - stored, copied, returned, pointed to, and passed to the user's functions
//     or as fluid's own type;
//   - compared for equality with, or switched on against, its own type;
//   - printed, or named by a function of kOnlyInMessages, in an error or a log;
//   - kept in kHolders, and as a key only looked up (kLookUps);
//   - handed to the functions below, with the user's own order if it is sorted.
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
#include "absl/strings/str_split.h"

namespace fluid2phi::safe {

using Names = std::vector<std::string>;

// Classes of the standard library that only keep or pass on their elements.
inline const Names kHolders = absl::StrSplit(
    "allocator array atomic back_insert_iterator deque forward_list "
    "front_insert_iterator function future initializer_list insert_iterator "
    "list map multimap multiset optional pair queue reference_wrapper "
    "reverse_iterator set shared_ptr stack thread tuple unique_ptr "
    "unordered_map unordered_multimap unordered_multiset unordered_set variant "
    "vector weak_ptr",
    ' ');

// Those of them whose elements are objects of just the element type, and
// libstdc++'s iterators of deque, list and vector.
inline constexpr std::string_view kOwners[] = {"array",
                                               "deque",
                                               "list",
                                               "map",
                                               "unordered_map",
                                               "vector",
                                               "_Deque_iterator",
                                               "_List_iterator",
                                               "__normal_iterator"};

// What shows nothing of the order or the hash of a container's keys.
inline const Names kLookUps = absl::StrSplit(
    "at cend clear count emplace empty end erase find forward insert "
    "insert_or_assign move operator!= operator= operator== operator[] reserve "
    "size swap try_emplace",
    ' ');

// Functions of the standard library that only pass the elements on.
inline const Names kPassOn = absl::StrSplit(
    "accumulate addressof advance all_of any_of as_const async back_inserter "
    "begin bind cbegin cend count_if cref data declval distance empty end "
    "find_if find_if_not for_each forward get get_if holds_alternative "
    "inserter make_optional make_pair make_shared make_tuple make_unique move "
    "next none_of operator!= operator+ operator- operator== prev ref size",
    ' ');
// Those that compare or convert them, which is safe within one type.
inline const Names kMix = absl::StrSplit(
    "copy copy_backward copy_if copy_n count equal exchange fill fill_n find "
    "remove replace transform",
    ' ');
// Those that assign them.
inline const Names kAssign = absl::StrSplit(
    "copy copy_backward copy_if copy_n exchange fill fill_n generate iter_swap "
    "partition remove remove_if replace reverse rotate shuffle sort "
    "stable_sort swap swap_ranges tie transform unique",
    ' ');
// Those that order them by operator<, unless given the user's comparison.
inline const Names kOrder = absl::StrSplit(
    "binary_search lower_bound max max_element min min_element operator< "
    "operator<= operator> operator>= sort stable_sort upper_bound",
    ' ');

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
inline const Names kGiveShape = absl::StrSplit(
    "CastTensor Copy Resize ShareDataNoCheckWith ShareDataWith "
    "TensorContainsInf TensorContainsNAN TensorCopy TensorCopySync "
    "TensorFromArray TensorFromVector TensorIsfinite TransDataType operator=",
    ' ');
inline const Names kIgnoreShape = absl::StrSplit(
    "Alloc HostAlloc IsInitialized ShareBufferWith clear data height "
    "initialized layout lod mutable_data mutable_lod mutable_rows numel place "
    "rows set_height set_layout set_lod set_rows set_type",
    ' ');

// What fluid's Tensor inherits from phi's, and shows or passes on a LoD.
inline const Names kReachLod = absl::StrSplit(
    "NumElements NumLevels lod lod_element meta mutable_lod set_lod set_meta",
    ' ');

}  // namespace fluid2phi::safe
