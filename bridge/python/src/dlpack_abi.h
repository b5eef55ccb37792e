// The structures of DLPack 1.0. Debian's header is older, and lacks the
// versioned one.
#pragma once

#include <cstdint>

namespace fluid2phi::python::dlpack {

enum DeviceType : int32_t { kCpu = 1, kCuda = 2, kCudaHost = 3 };
enum TypeCode : uint8_t {
  kInt = 0,
  kUInt = 1,
  kFloat = 2,
  kBfloat = 4,
  kComplex = 5,
  kBool = 6
};
enum Flags : uint64_t { kReadOnly = 1, kIsCopy = 2 };

struct Array {
  void* data;
  int32_t device_type;
  int32_t device_id;
  int32_t ndim;
  uint8_t code;
  uint8_t bits;
  uint16_t lanes;
  int64_t* shape;
  // In elements. Null means row-major.
  int64_t* strides;
  uint64_t byte_offset;
};

// A consumer renames the capsule when it takes the array over.
struct Unversioned {
  static constexpr char kName[] = "dltensor";
  static constexpr char kUsedName[] = "used_dltensor";

  Array array;
  void* context;
  void (*deleter)(Unversioned*);
};

struct Versioned {
  static constexpr char kName[] = "dltensor_versioned";
  static constexpr char kUsedName[] = "used_dltensor_versioned";

  uint32_t major_version;
  uint32_t minor_version;
  void* context;
  void (*deleter)(Versioned*);
  uint64_t flags;
  Array array;
};

}  // namespace fluid2phi::python::dlpack
