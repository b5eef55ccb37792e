#include "paddle/fluid/framework/tensor_stream.h"

#include <istream>
#include <ostream>
#include <string>

namespace paddle::framework {
namespace {

constexpr uint32_t kStreamVersion = 0;
// The keys of the two fields of the protocol buffer that describes a tensor.
constexpr char kTypeKey = 0x08, kDimKey = 0x10;

void ExpectInStream(bool holds, const char* what) {
  PADDLE_ENFORCE(holds, platform::errors::InvalidArgument(
                            "The tensor's stream %s.", what));
}

void WriteBytes(std::ostream& out, const void* data, size_t size) {
  out.write(static_cast<const char*>(data), static_cast<std::streamsize>(size));
}

void ReadBytes(std::istream& in, void* data, size_t size) {
  in.read(static_cast<char*>(data), static_cast<std::streamsize>(size));
  ExpectInStream(!in.fail(), "ends early");
}

template <typename T>
void WriteNumber(std::ostream& out, T value) {
  WriteBytes(out, &value, sizeof(value));
}

template <typename T>
T ReadNumber(std::istream& in) {
  T value{};
  ReadBytes(in, &value, sizeof(value));
  return value;
}

// One by one, so that a damaged count runs out of stream, not of memory.
template <typename T>
std::vector<T> ReadNumbers(std::istream& in, uint64_t count) {
  std::vector<T> values;
  while (values.size() < count) values.push_back(ReadNumber<T>(in));
  return values;
}

void ReadVersion(std::istream& in) {
  ExpectInStream(ReadNumber<uint32_t>(in) == kStreamVersion,
                 "has an unknown version");
}

void AppendField(char key, uint64_t value, std::string* message) {
  *message += key;
  for (; value >= 0x80; value >>= 7)
    *message += static_cast<char>(value | 0x80);
  *message += static_cast<char>(value);
}

// Gives a tensor with a type and a shape, and no memory.
phi::DenseTensor ReadDescription(std::istream& in) {
  ReadVersion(in);
  const auto message = ReadNumbers<uint8_t>(in, ReadNumber<uint32_t>(in));
  phi::DenseTensor tensor(phi::DataType::UNDEFINED);
  std::vector<int64_t> shape;
  for (auto next = message.begin(); next != message.end();) {
    const uint8_t key = *next++;
    uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
      ExpectInStream(next != message.end() && shift < 64,
                     "has a damaged header");
      value |= static_cast<uint64_t>(*next & 0x7f) << shift;
      if (*next++ < 0x80) break;
    }
    if (key == kTypeKey) {
      tensor.set_type(phi::TransToPhiDataType(static_cast<int>(value)));
    } else {
      ExpectInStream(key == kDimKey, "has a damaged header");
      shape.push_back(static_cast<int64_t>(value));
    }
  }
  ExpectInStream(tensor.dtype() != phi::DataType::UNDEFINED, "names no type");
  return tensor.Resize(make_ddim(shape));
}

void ReadValues(std::istream& in, phi::DenseTensor on_host,
                const phi::Place& place, phi::DenseTensor* tensor) {
  void* values = on_host.mutable_data(phi::CPUPlace());
  ReadBytes(in, values, on_host.numel() * phi::SizeOf(on_host.dtype()));
  TensorCopySync(on_host, place, tensor);
}

LoD ReadLoD(std::istream& in) {
  ReadVersion(in);
  LoD lod;
  for (auto levels = ReadNumber<uint64_t>(in); levels > 0; --levels)
    lod.push_back(
        ReadNumbers<size_t>(in, ReadNumber<uint64_t>(in) / sizeof(size_t)));
  return lod;
}

}  // namespace

void TensorToStream(std::ostream& out, const phi::DenseTensor& tensor,
                    const phi::DeviceContext& /*dev_ctx*/) {
  std::string message;
  AppendField(kTypeKey, phi::TransToProtoVarType(tensor.dtype()), &message);
  for (const int64_t size : vectorize(tensor.dims()))
    AppendField(kDimKey, size, &message);
  phi::DenseTensor on_host;
  TensorCopySync(tensor, phi::CPUPlace(), &on_host);

  WriteNumber(out, kStreamVersion);
  WriteNumber<uint32_t>(out, message.size());
  WriteBytes(out, message.data(), message.size());
  WriteBytes(out, on_host.data(), tensor.numel() * phi::SizeOf(tensor.dtype()));
}

void TensorFromStream(std::istream& in, phi::DenseTensor* tensor,
                      const phi::DeviceContext& dev_ctx) {
  ReadValues(in, ReadDescription(in), dev_ctx.GetPlace(), tensor);
}

void SerializeToStream(std::ostream& out, const phi::DenseTensor& tensor,
                       const phi::DeviceContext& dev_ctx) {
  WriteNumber(out, kStreamVersion);
  WriteNumber<uint64_t>(out, tensor.lod().size());
  for (const auto& level : tensor.lod()) {
    WriteNumber<uint64_t>(out, level.size() * sizeof(size_t));
    WriteBytes(out, level.data(), level.size() * sizeof(size_t));
  }
  TensorToStream(out, tensor, dev_ctx);
}

void SerializeToStream(std::ostream& out, const phi::SelectedRows& rows,
                       const phi::DeviceContext& dev_ctx) {
  WriteNumber(out, kStreamVersion);
  WriteNumber<uint64_t>(out, rows.rows().size());
  WriteBytes(out, rows.rows().data(), rows.rows().size() * sizeof(int64_t));
  WriteNumber(out, rows.height());
  TensorToStream(out, rows.value(), dev_ctx);
}

void DeserializeFromStream(std::istream& in, phi::DenseTensor* tensor,
                           const phi::DeviceContext& dev_ctx) {
  tensor->set_lod(ReadLoD(in));
  TensorFromStream(in, tensor, dev_ctx);
}

void DeserializeFromStream(std::istream& in, phi::SelectedRows* rows,
                           const phi::DeviceContext& dev_ctx) {
  ReadVersion(in);
  rows->set_rows(ReadNumbers<int64_t>(in, ReadNumber<uint64_t>(in)));
  rows->set_height(ReadNumber<int64_t>(in));
  TensorFromStream(in, rows->mutable_value(), dev_ctx);
}

void DeserializeFromStream(std::istream& in, phi::DenseTensor* tensor,
                           const phi::DeviceContext& dev_ctx, size_t first,
                           const std::vector<int64_t>& shape) {
  // The whole tensor's LoD says nothing about a part.
  tensor->set_lod(LoD(ReadLoD(in).size()));
  phi::DenseTensor part = ReadDescription(in);
  const size_t stored = part.numel();
  const size_t wanted = part.Resize(make_ddim(shape)).numel();
  ExpectInStream(first <= stored && wanted <= stored - first,
                 "has no such part");
  in.ignore(static_cast<std::streamsize>(first * phi::SizeOf(part.dtype())));
  ReadValues(in, part, dev_ctx.GetPlace(), tensor);
}

}  // namespace paddle::framework
