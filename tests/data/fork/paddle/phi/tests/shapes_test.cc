#include "paddle/phi/infermeta/shapes.h"

#include <cstdio>

namespace phi {
void Print(const DenseTensor& tensor) {
  const DenseTensorMeta& meta = tensor.meta();
  std::printf("%d %d %zu %d %ld:", static_cast<int>(meta.dtype), static_cast<int>(meta.layout),
              meta.lod.size(), meta.offset, tensor.capacity());
  for (long size : meta.dims) std::printf(" %ld", size);
  std::printf("\n");
}

template <typename Device>
DenseTensor Empty(const Device& device, DenseTensorMeta&& meta) {
  DenseTensor tensor(make_intrusive<Storage>(device), std::move(meta));
  return tensor;
}

template <typename Device>
DenseTensor Flatten(const Device& device, const DenseTensor& x) {
  auto meta = FlattenInferMeta(x.meta());
  auto out = Empty<Device>(device, std::move(meta));
  return out;
}

DenseTensor Concat(const std::vector<DenseTensor>& x) {
  std::vector<DenseTensorMeta> metas;
  for (auto each : x) metas.push_back(each.meta());
  auto meta = ConcatInferMeta(metas);
  // The result is shared.
  auto out = std::make_shared<DenseTensor>(make_intrusive<Storage>(CPUPlace()), meta);
  return *out;
}

#define TEST(name) void name##Test(const DenseTensor* x)

TEST(Run) {
  Allocator allocator;
  auto same = UnchangedInferMeta(x->meta());
  DenseTensor allocated(&allocator, same);
  Print(allocated);
  const DenseTensorMeta sum = SumInferMeta(same);
  Print(DenseTensor(Storage(), sum));
  auto rows = InferMetaFromSize(x->meta(), 2);
  Print(DenseTensor(Storage(), rows));
  auto shifted = ShiftInferMeta(x->meta());
  Print(DenseTensor(Storage(), shifted));
  auto doubled = DoubleInferMeta(x->meta());
  Print(DenseTensor(Storage(), doubled));
  Print(DenseTensor(Storage(), InlineInferMeta(x->meta())));
  Print(Flatten(CPUPlace(), *x));
  Print(Flatten(CPUPlace(), Concat({*x, allocated})));
}
}  // namespace phi

int main() {
  phi::DenseTensorMeta meta(phi::DataType::FLOAT32, {2, 3}, phi::DataLayout::NHWC);
  meta.lod = {0, 2};
  const phi::DenseTensor x(phi::Storage(), meta);
  phi::RunTest(&x);
}
