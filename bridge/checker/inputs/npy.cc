#include "checker/inputs/npy.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "cases/numbers.h"

namespace fluid2phi::checker {
namespace {

// The text between the delimiters that follow `key` in NumPy's header.
std::string HeaderField(const std::string& header, const std::string& key,
                        char open, char close) {
  const size_t at = header.find("'" + key + "':");
  const size_t begin =
      at == std::string::npos ? at : header.find(open, at + key.size() + 3);
  if (begin == std::string::npos) return "?";
  return header.substr(begin + 1, header.find(close, begin + 1) - begin - 1);
}

phi::DataType NpyType(const std::string& descr) {
  static const std::map<std::string, const char*> names = {
      {"b1", "bool"},
      {"i1", "int8"},
      {"i2", "int16"},
      {"i4", "int32"},
      {"i8", "int64"},
      {"u1", "uint8"},
      {"u8", "uint64"},
      {"f2", "float16"},
      {"f4", "float32"},
      {"f8", "float64"},
      {"c8", "complex64"},
      {"c16", "complex128"},
      // As Paddle hands bfloat16 to NumPy.
      {"u2", "bfloat16"}};
  const auto found = descr.empty() ? names.end() : names.find(descr.substr(1));
  return found == names.end() ? phi::DataType::UNDEFINED
                              : DataTypeNamed(found->second);
}

std::string RowMajor(const TensorData& column_major) {
  const size_t size = phi::SizeOf(column_major.dtype);
  std::string bytes = column_major.bytes;
  for (size_t from = 0; from < bytes.size() / size; ++from) {
    size_t to = 0;
    size_t rest = from;
    for (const int64_t extent : column_major.dims) {
      to = to * extent + rest % extent;
      rest /= extent;
    }
    bytes.replace(to * size, size, column_major.bytes, from * size, size);
  }
  return bytes;
}

}  // namespace

TensorData ReadNpy(const std::string& path) {
  const auto require = [](bool holds, const std::string& what) {
    if (!holds) throw std::runtime_error(what);
  };
  std::error_code error;
  const uintmax_t file_size = std::filesystem::file_size(path, error);
  require(!error, "cannot be read: " + error.message());
  require(file_size <= kMaxFileBytes, "has more than 64 MiB");
  std::ifstream in(path, std::ios::binary);
  const std::string file(std::istreambuf_iterator<char>(in), {});
  require(file.size() >= 12 && absl::StartsWith(file, "\x93NUMPY"),
          "is not a .npy file");

  const size_t length_bytes = file[6] == 1 ? 2 : 4;
  size_t length = 0;
  for (size_t i = length_bytes; i > 0; --i)
    length = length * 256 + static_cast<uint8_t>(file[7 + i]);
  const size_t start = 8 + length_bytes + length;
  require(start <= file.size(), "is cut short");
  const std::string header = file.substr(8 + length_bytes, length);
  const std::string descr = HeaderField(header, "descr", '\'', '\'');
  TensorData tensor{{}, NpyType(descr)};
  require(tensor.dtype != phi::DataType::UNDEFINED,
          "holds " + descr + ", which is no type of tensor");
  for (const absl::string_view size : absl::StrSplit(
           HeaderField(header, "shape", '(', ')'), ',', absl::SkipWhitespace()))
    require(absl::SimpleAtoi(size, &tensor.dims.emplace_back()),
            "has no shape");
  require(tensor.dims.size() <= 9, "has more than nine axes");
  // fluid has no tensors of rank zero.
  if (tensor.dims.empty()) tensor.dims = {1};
  tensor.has_memory = true;
  tensor.bytes = file.substr(start);
  require(tensor.bytes.size() ==
              CountElements(tensor.dims) * phi::SizeOf(tensor.dtype),
          "has data that does not fit its shape");

  const auto number_size = static_cast<ptrdiff_t>(NumberSize(tensor.dtype));
  for (auto number = tensor.bytes.begin();
       descr[0] == '>' && number != tensor.bytes.end(); number += number_size)
    std::reverse(number, number + number_size);
  if (absl::StrContains(header, "'fortran_order': True"))
    tensor.bytes = RowMajor(tensor);
  return tensor;
}

}  // namespace fluid2phi::checker
