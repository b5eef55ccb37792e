// operators/jit/kernels.h, where the hybrid dialect has it.
#pragma once

// The tree's own class looks in pools that only Paddle's build fills.
#define KernelFuncs PooledKernelFuncs
#include "paddle/phi/kernels/funcs/jit/helper.h"
#undef KernelFuncs

#include "paddle/phi/kernels/funcs/jit/refer/refer.h"

namespace phi {
namespace jit {

#define REFERENCE_OF(name)                                                  \
  template <typename T>                                                     \
  typename name##Tuple<T>::func_type ReferenceOf(name##Tuple<T> /*kind*/) { \
    return refer::name<T>;                                                  \
  }

REFERENCE_OF(Adam)
REFERENCE_OF(AdamW)
REFERENCE_OF(CRFDecoding)
REFERENCE_OF(EmbSeqPool)
REFERENCE_OF(GRUH1)
REFERENCE_OF(GRUHtPart1)
REFERENCE_OF(GRUHtPart2)
REFERENCE_OF(LSTMC1H1)
REFERENCE_OF(LSTMCtHt)
REFERENCE_OF(LayerNorm)
REFERENCE_OF(MatMul)
REFERENCE_OF(SeqPool)
REFERENCE_OF(Sgd)
REFERENCE_OF(VAdd)
REFERENCE_OF(VAddBias)
REFERENCE_OF(VAddRelu)
REFERENCE_OF(VBroadcast)
REFERENCE_OF(VCopy)
REFERENCE_OF(VExp)
REFERENCE_OF(VIdentity)
REFERENCE_OF(VMul)
REFERENCE_OF(VRelu)
REFERENCE_OF(VScal)
REFERENCE_OF(VSigmoid)
REFERENCE_OF(VSquare)
REFERENCE_OF(VSub)
REFERENCE_OF(VTanh)

template <typename Tuple, typename Place>
struct KernelFuncs {
  static KernelFuncs Cache() { return {}; }
  auto At(const typename Tuple::attr_type& /*attributes*/) const {
    return ReferenceOf(Tuple());
  }
  auto operator[](const typename Tuple::attr_type& attributes) const {
    return At(attributes);
  }
};

}  // namespace jit
}  // namespace phi
