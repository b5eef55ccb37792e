// The parts of CUB that operators name, those of older releases included.
#pragma once

#include <cuda_fp16.h>
#include <stand_ins/thrust_algorithms.h>

namespace cub {

template <typename K, typename V>
struct KeyValuePair {
  using Key = K;
  using Value = V;

  KeyValuePair();
  KeyValuePair(const K&, const V&);

  K key;
  V value;
};

#define FLUID2PHI_STUB(Name)                \
  struct Name {                             \
    template <typename T>                   \
    T operator()(const T&, const T&) const; \
  };
FLUID2PHI_STUB(Sum)
FLUID2PHI_STUB(Max)
FLUID2PHI_STUB(Min)
FLUID2PHI_STUB(ArgMax)
FLUID2PHI_STUB(ArgMin)
#undef FLUID2PHI_STUB

struct Equality {
  template <typename T>
  bool operator()(const T&, const T&) const;
};

unsigned LaneId();

// Specialised by code that sorts a type of its own.
enum Category {
  NOT_A_NUMBER,
  SIGNED_INTEGER,
  UNSIGNED_INTEGER,
  FLOATING_POINT
};
template <Category, bool Primitive, bool Null, typename Bits, typename T>
struct BaseTraits {};
template <typename T>
struct NumericTraits {};

template <typename T, typename Offset = std::ptrdiff_t>
struct CountingInputIterator
    : fluid2phi::stand_in::Iterator<CountingInputIterator<T, Offset>, T, T> {
  CountingInputIterator(const T&);
};
template <typename T, typename Offset = std::ptrdiff_t>
struct ConstantInputIterator : CountingInputIterator<T, Offset> {
  ConstantInputIterator(const T&);
};
template <typename T, typename Function, typename Base,
          typename Offset = std::ptrdiff_t>
struct TransformInputIterator
    : fluid2phi::stand_in::Iterator<
          TransformInputIterator<T, Function, Base, Offset>, T, T> {
  TransformInputIterator(Base, Function);
};

enum BlockReduceAlgorithm {
  BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
  BLOCK_REDUCE_RAKING,
  BLOCK_REDUCE_WARP_REDUCTIONS
};
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_WARP_SCANS };
enum BlockLoadAlgorithm {
  BLOCK_LOAD_DIRECT,
  BLOCK_LOAD_VECTORIZE,
  BLOCK_LOAD_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE
};
enum BlockStoreAlgorithm {
  BLOCK_STORE_DIRECT,
  BLOCK_STORE_VECTORIZE,
  BLOCK_STORE_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE
};

#define FLUID2PHI_METHOD(Result, name)                \
  template <typename... Given, typename... Arguments> \
  Result name(Arguments&&...);
#define FLUID2PHI_COLLECTIVE(Name, methods) \
  template <typename T, auto... Options>    \
  struct Name {                             \
    struct TempStorage {};                  \
    Name();                                 \
    Name(TempStorage&);                     \
    methods                                 \
  };
#define FLUID2PHI_REDUCTIONS \
  FLUID2PHI_METHOD(T, Reduce) FLUID2PHI_METHOD(T, Sum)
#define FLUID2PHI_SCANS(Result)           \
  FLUID2PHI_METHOD(Result, InclusiveScan) \
  FLUID2PHI_METHOD(Result, InclusiveSum)  \
  FLUID2PHI_METHOD(Result, ExclusiveScan) \
  FLUID2PHI_METHOD(Result, ExclusiveSum)
#define FLUID2PHI_PASS(name) FLUID2PHI_METHOD(static cudaError_t, name)

FLUID2PHI_COLLECTIVE(BlockReduce, FLUID2PHI_REDUCTIONS)
FLUID2PHI_COLLECTIVE(WarpReduce, FLUID2PHI_REDUCTIONS)
FLUID2PHI_COLLECTIVE(BlockScan, FLUID2PHI_SCANS(void))
FLUID2PHI_COLLECTIVE(WarpScan, FLUID2PHI_SCANS(void))
FLUID2PHI_COLLECTIVE(BlockLoad, FLUID2PHI_METHOD(void, Load))
FLUID2PHI_COLLECTIVE(BlockStore, FLUID2PHI_METHOD(void, Store))

struct DeviceReduce {
  FLUID2PHI_PASS(Reduce)
  FLUID2PHI_PASS(Sum)
  FLUID2PHI_PASS(Max)
  FLUID2PHI_PASS(Min)
  FLUID2PHI_PASS(ArgMax)
  FLUID2PHI_PASS(ArgMin)
};
struct DeviceSegmentedReduce : DeviceReduce {};
struct DeviceScan {
  FLUID2PHI_SCANS(static cudaError_t)
};
struct DeviceRadixSort {
  FLUID2PHI_PASS(SortKeys)
  FLUID2PHI_PASS(SortKeysDescending)
  FLUID2PHI_PASS(SortPairs)
  FLUID2PHI_PASS(SortPairsDescending)
};
struct DeviceSegmentedRadixSort : DeviceRadixSort {};

#undef FLUID2PHI_PASS
#undef FLUID2PHI_SCANS
#undef FLUID2PHI_REDUCTIONS
#undef FLUID2PHI_COLLECTIVE
#undef FLUID2PHI_METHOD

}  // namespace cub
