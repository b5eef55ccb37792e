#include "./shared.h"

namespace paddle {
namespace operators {

#define FIRST_AXIS(sizes) framework::make_ddim(sizes)[0]  // becomes: common::make_ddim(sizes)[0]
int64_t Twice(const std::vector<int>& a) { return FIRST_AXIS(a) + FIRST_AXIS(a) + Rank<int64_t>({1}); }

struct Record {
  int type() const { return 0; }
};
#define HAS_TYPE(x) (static_cast<int>((x).type()) > 0)  // stays: conflicting-edits
bool Both(const framework::Tensor& x, Record record) { return HAS_TYPE(x) && HAS_TYPE(record); }  // stays: conflicting-edits

#define NAME_AND_SIZE(T) std::make_pair(#T, sizeof(T))
auto kDescribed = NAME_AND_SIZE(platform::CUDAPinnedPlace);  // stays: in-macro

#define NEVER_EXPANDED framework::make_ddim({1})  // stays: never-instantiated

template <typename Context>
struct Name;
template <>
struct Name<platform::CPUDeviceContext> {  // becomes: struct Name<phi::CPUContext> {
  static const char* Get() { return "cpu"; }
};
#define NAME_OF(device) Name<platform::device##DeviceContext>::Get()  // becomes: Name<::fluid2phi::PhiOf<platform::device##DeviceContext>>::Get()
const char* kName = NAME_OF(CPU);

}  // namespace operators
}  // namespace paddle
