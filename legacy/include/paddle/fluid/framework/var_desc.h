#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "paddle/fluid/framework/framework.pb.h"

namespace paddle::framework {

// What is known of a variable at build time. A dimension may be -1.
class VarDesc {
 public:
  explicit VarDesc(std::string name) : name_(std::move(name)) {}

  std::string Name() const { return name_; }
  std::vector<int64_t> GetShape() const { return shape_; }
  void SetShape(const std::vector<int64_t>& shape) { shape_ = shape; }
  proto::VarType::Type GetType() const { return type_; }
  void SetType(proto::VarType::Type type) { type_ = type; }
  proto::VarType::Type GetDataType() const { return data_type_; }
  void SetDataType(proto::VarType::Type data_type) { data_type_ = data_type; }
  int32_t GetLoDLevel() const { return lod_level_; }
  void SetLoDLevel(int32_t lod_level) { lod_level_ = lod_level; }

 private:
  std::string name_;
  std::vector<int64_t> shape_;
  proto::VarType::Type type_ = proto::VarType::LOD_TENSOR;
  proto::VarType::Type data_type_ = proto::VarType::FP32;
  int32_t lod_level_ = 0;
};

}  // namespace paddle::framework
