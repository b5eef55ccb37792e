#pragma once

#include <type_traits>

#include "paddle/fluid/framework/lod_rank_table.h"
#include "paddle/fluid/framework/variable.h"

namespace paddle::framework {

// kId is what Variable::Type() gives for a T.
template <typename T>
struct VarTypeTrait {
  using Type = T;
  static constexpr int kId =
      std::is_base_of_v<T, LoDTensor>      ? proto::VarType::LOD_TENSOR
      : std::is_base_of_v<T, SelectedRows> ? proto::VarType::SELECTED_ROWS
      : std::is_same_v<T, LoDTensorArray>  ? proto::VarType::LOD_TENSOR_ARRAY
      : std::is_same_v<T, LoDRankTable>    ? proto::VarType::LOD_RANK_TABLE
                                           : proto::VarType::RAW;
};

}  // namespace paddle::framework
