#include <cstdio>

#include "paddle/fluid/framework/convert_utils.h"

namespace paddle {
namespace operators {
template <typename T>
void Changes(const phi::DenseTensor& x, int number) {
  const auto& type = framework::TransToProtoVarType(x.dtype());
  auto wanted = framework::proto::VarType::INT32;
  if (number > 2) wanted = framework::proto::VarType::INT64;
  const auto asked = static_cast<framework::proto::VarType::Type>(number);
  const phi::KernelKey key(framework::proto::VarType::Type(number), x.place());
  std::printf("%d %d %d %d %d\n", type != wanted, asked == framework::proto::VarType::FP32,
              static_cast<int>(key.layout), static_cast<int>(key.type),
              static_cast<int>(framework::TransToPhiDataType(wanted)));
  PADDLE_ENFORCE_EQ(type, framework::proto::VarType::INT64,
                    phi::errors::Unimplemented(framework::DataTypeToString(type)));
}

void Stays(const phi::DenseTensor& x, int number) {
  auto printed = framework::TransToProtoVarType(x.dtype());
  auto named = framework::proto::VarType::INT32;
  auto unknown = static_cast<framework::proto::VarType::Type>(number);
  std::printf("%d %d %s %d %d\n", printed == framework::proto::VarType::FP32, printed,
              framework::DataTypeToString(named).c_str(),
              unknown == framework::TransToProtoVarType(x.dtype()),
              framework::TransToProtoVarType(x.dtype()) == framework::proto::VarType::FP16);
  PADDLE_ENFORCE_LT(framework::TransToProtoVarType(x.dtype()), framework::proto::VarType::INT64,
                    phi::errors::Unimplemented("order"));
}
}  // namespace operators
}  // namespace paddle

int main() {
  for (const auto run : {paddle::operators::Changes<float>, paddle::operators::Stays}) {
    for (int type = 0; type <= 5; ++type) {
      for (int number = 2; number <= 6; ++number) {
        try {
          run({phi::Storage(), {static_cast<phi::DataType>(type), {1}}}, number);
        } catch (const std::string&) {
          std::puts("rejected");
        }
      }
    }
  }
}
