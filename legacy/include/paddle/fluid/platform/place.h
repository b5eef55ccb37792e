// fluid's places. Place acts as the variant that it was, and is a phi::Place.
#pragma once

#include <typeinfo>
#include <vector>

#include "fluid2phi/internal/legacy_view.h"
#include "paddle/fluid/platform/enforce.h"
#include "paddle/phi/common/place.h"

namespace paddle::platform {

class Place : public ::phi::Place {
 public:
  Place() : ::phi::Place(::phi::AllocationType::CPU) {}
  Place(const ::phi::Place& place) : ::phi::Place(place) {}

  template <typename Kind>
  const Kind& As() const {
    PADDLE_ENFORCE(
        ::fluid2phi::KindOf(*this) == Kind(),
        errors::InvalidArgument("%s is another kind of place.", *this));
    return ::fluid2phi::internal::LegacyView<Kind>(*this);
  }

  template <typename Visitor>
  auto apply_visitor(Visitor&& visitor) const;
  // Of the class for this kind of place.
  const std::type_info& type() const;
  // Equal for places of one AllocationType.
  int which() const { return static_cast<int>(GetType()); }

 protected:
  Place(::phi::AllocationType kind, int id) : ::phi::Place(kind, id) {}
  Place(::phi::AllocationType kind, int id, const char* name)
      : ::phi::Place(kind, id, name) {}
};

#define FLUID2PHI_DEFINE_PLACE(Name, kind)                     \
  struct Name : Place {                                        \
    static constexpr auto kKind = ::phi::AllocationType::kind; \
    Name() : Name(0) {}                                        \
    explicit Name(int id) : Place(kKind, id) {}                \
    int GetDeviceId() const { return device; }                 \
  }
FLUID2PHI_DEFINE_PLACE(CPUPlace, CPU);
FLUID2PHI_DEFINE_PLACE(CUDAPlace, GPU);
FLUID2PHI_DEFINE_PLACE(CUDAPinnedPlace, GPUPINNED);
FLUID2PHI_DEFINE_PLACE(XPUPlace, XPU);
FLUID2PHI_DEFINE_PLACE(NPUPlace, CUSTOM);
// Only named by code that rejects it.
FLUID2PHI_DEFINE_PLACE(NPUPinnedPlace, UNDEFINED);
#undef FLUID2PHI_DEFINE_PLACE

struct MLUPlace : Place {
  static constexpr auto kKind = ::phi::AllocationType::CUSTOM;
  MLUPlace() : MLUPlace(0) {}
  explicit MLUPlace(int id) : Place(kKind, id, "mlu") {}
  int GetDeviceId() const { return device; }
};

inline bool is_cpu_place(const Place& place) {
  return place.GetType() == CPUPlace::kKind;
}
inline bool is_gpu_place(const Place& place) {
  return place.GetType() == CUDAPlace::kKind;
}
inline bool is_xpu_place(const Place& place) {
  return place.GetType() == XPUPlace::kKind;
}
inline bool is_npu_place(const Place& place) {
  return ::fluid2phi::KindOf(place) == NPUPlace();
}
inline bool is_mlu_place(const Place& place) {
  return place.GetType() == MLUPlace::kKind &&
         ::fluid2phi::KindOf(place) == MLUPlace();
}
inline bool is_custom_place(const Place& place) {
  return place.GetType() == ::phi::AllocationType::CUSTOM;
}
inline bool is_cuda_pinned_place(const Place& place) {
  return place.GetType() == CUDAPinnedPlace::kKind;
}
inline bool is_same_place(const Place& a, const Place& b) { return a == b; }
inline bool places_are_same_class(const Place& a, const Place& b) {
  return ::fluid2phi::KindOf(a) == ::fluid2phi::KindOf(b);
}

template <typename Visitor>
auto Place::apply_visitor(Visitor&& visitor) const {
  if (is_gpu_place(*this)) return visitor(As<CUDAPlace>());
  if (is_cuda_pinned_place(*this)) return visitor(As<CUDAPinnedPlace>());
  if (is_xpu_place(*this)) return visitor(As<XPUPlace>());
  if (is_npu_place(*this)) return visitor(As<NPUPlace>());
  return visitor(As<CPUPlace>());
}

inline const std::type_info& Place::type() const {
  if (is_mlu_place(*this)) return typeid(MLUPlace);
  return *apply_visitor([](const auto& kind) { return &typeid(kind); });
}

template <typename Visitor>
auto VisitPlace(const Place& place, const Visitor& visitor) {
  return place.apply_visitor(visitor);
}

using PlaceList = std::vector<Place>;

}  // namespace paddle::platform

namespace boost {

// A place, as one of its kinds.
template <typename Kind, typename = decltype(Kind::kKind)>
const Kind& get(const ::phi::Place& place) {
  return ::fluid2phi::internal::LegacyView<::paddle::platform::Place>(place)
      .As<Kind>();
}

template <typename Visitor>
auto apply_visitor(Visitor&& visitor, const ::phi::Place& place) {
  return ::paddle::platform::Place(place).apply_visitor(visitor);
}

}  // namespace boost
