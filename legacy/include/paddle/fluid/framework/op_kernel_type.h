#pragma once

#include <tuple>
#include <type_traits>

#include "paddle/fluid/framework/data_layout.h"
#include "paddle/fluid/framework/data_type.h"
#include "paddle/fluid/framework/library_type.h"
#include "paddle/fluid/platform/device_context.h"

namespace paddle::framework {

// What selects a kernel. Of the place, only its kind counts.
class OpKernelType {
 public:
  static constexpr int kDefaultCustomizedTypeValue = 0;

  OpKernelType(proto::VarType::Type data_type, const platform::Place& place,
               DataLayout data_layout = DataLayout::kAnyLayout,
               LibraryType library_type = LibraryType::kPlain,
               int customized_type_value = kDefaultCustomizedTypeValue)
      : data_type_(data_type),
        data_layout_(data_layout),
        place_(place),
        library_type_(library_type),
        customized_type_value_(customized_type_value) {}
  OpKernelType(proto::VarType::Type data_type,
               const platform::DeviceContext& dev_ctx,
               DataLayout data_layout = DataLayout::kAnyLayout,
               LibraryType library_type = LibraryType::kPlain,
               int customized_type_value = kDefaultCustomizedTypeValue)
      : OpKernelType(data_type, dev_ctx.GetPlace(), data_layout, library_type,
                     customized_type_value) {}
  // Any mix with phi's data type, context or layout.
  template <typename Type, typename Where, typename Layout = DataLayout,
            typename = std::enable_if_t<
                std::is_same_v<Type, ::phi::DataType> ||
                std::is_base_of_v<::phi::DeviceContext, Where> ||
                std::is_same_v<Layout, ::phi::DataLayout>>>
  OpKernelType(Type data_type, const Where& where,
               Layout data_layout = DataLayout::kAnyLayout,
               LibraryType library_type = LibraryType::kPlain,
               int customized_type_value = kDefaultCustomizedTypeValue)
      : OpKernelType(Fluid(data_type), Fluid(where), Fluid(data_layout),
                     library_type, customized_type_value) {}

 private:
  static proto::VarType::Type Fluid(proto::VarType::Type type) { return type; }
  static proto::VarType::Type Fluid(::phi::DataType dtype) {
    return framework::TransToProtoVarType(dtype);
  }
  static DataLayout Fluid(DataLayout layout) { return layout; }
  static DataLayout Fluid(::phi::DataLayout layout) {
    return FromPhiLayout(layout);
  }
  static platform::Place Fluid(const ::phi::Place& place) { return place; }
  static platform::Place Fluid(const ::phi::DeviceContext& dev_ctx) {
    return dev_ctx.GetPlace();
  }

  auto Key() const {
    return std::make_tuple(::fluid2phi::KindOf(place_), data_type_,
                           data_layout_, library_type_, customized_type_value_);
  }

 public:
  bool operator==(const OpKernelType& other) const {
    return Key() == other.Key();
  }
  bool operator!=(const OpKernelType& other) const {
    return Key() != other.Key();
  }
  bool operator<(const OpKernelType& other) const {
    return Key() < other.Key();
  }

  proto::VarType::Type data_type_;
  DataLayout data_layout_;
  platform::Place place_;
  LibraryType library_type_;
  int customized_type_value_;
};

}  // namespace paddle::framework
