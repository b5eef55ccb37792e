#include "fully_connected.h"

namespace paddle {
namespace operators {
namespace math {

#ifndef __CUDACC__
template class FCFunctor<platform::CPUDeviceContext, float>;
template class FCFunctor<platform::CPUDeviceContext, double>;
#endif

}  // namespace math
}  // namespace operators
}  // namespace paddle
