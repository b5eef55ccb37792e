// The names that CUB 3, of CUDA 13, no longer has.
// A port has a copy, and one file may meet both, so `#pragma once` will not do.
#ifndef FLUID2PHI_OLD_CUB_H_
#define FLUID2PHI_OLD_CUB_H_

#include <cub/cub.cuh>

#if defined(CUB_VERSION) && CUB_VERSION >= 300000
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cuda/functional>
#include <cuda/ptx>
#include <cuda/std/functional>

namespace cub {

using Sum = ::cuda::std::plus<>;
using Max = ::cuda::maximum<>;
using Min = ::cuda::minimum<>;
using Equality = ::cuda::std::equal_to<>;

template <typename T, typename Offset = void>
using ConstantInputIterator = ::thrust::constant_iterator<T>;
template <typename T, typename Offset = void>
using CountingInputIterator = ::thrust::counting_iterator<T>;
template <typename T, typename Function, typename Base, typename Offset = void>
using TransformInputIterator =
    ::thrust::transform_iterator<Function, Base, T, T>;

__device__ inline unsigned LaneId() { return ::cuda::ptx::get_sreg_laneid(); }

}  // namespace cub
#endif

#endif  // FLUID2PHI_OLD_CUB_H_
