// Example operators for fluid2phi, written the old way on purpose.

#include "math/decay.h"

namespace paddle {
namespace operators {
namespace math {

template <typename T>
void RunningAverage<T>::operator()(const framework::Tensor& in,
                                   const framework::Vector<size_t>& offsets,
                                   T rate, bool backwards,
                                   framework::Tensor* out) const {
  const int64_t width = in.dims()[1];
  const T* values = in.data<T>();
  T* averages = out->data<T>();
  for (size_t sequence = 0; sequence + 1 < offsets.size(); ++sequence) {
    const size_t first = offsets[sequence];
    const size_t length = offsets[sequence + 1] - first;
    for (int64_t column = 0; column < width; ++column) {
      T average = 0;
      for (size_t step = 0; step < length; ++step) {
        const size_t row = first + (backwards ? length - 1 - step : step);
        average = rate * average + (T(1.0) - rate) * values[row * width + column];
        averages[row * width + column] = average;
      }
    }
  }
}

template struct RunningAverage<float>;
template struct RunningAverage<double>;

}  // namespace math
}  // namespace operators
}  // namespace paddle
