// Shares memory with other libraries.
#include "arrays.h"
#include "dlpack_abi.h"
#include "fluid2phi/autograd.h"
#include "fluid2phi/device.h"
#include "paddle/phi/api/include/api.h"
#include "paddle/phi/core/utils/data_type.h"

namespace fluid2phi::python {
namespace {

using phi::AllocationType;
using phi::DataType;
using Pair = std::pair<int, int>;

constexpr std::pair<DataType, dlpack::TypeCode> kCodes[] = {
    {DataType::BOOL, dlpack::kBool},
    {DataType::UINT8, dlpack::kUInt},
    {DataType::INT8, dlpack::kInt},
    {DataType::INT16, dlpack::kInt},
    {DataType::INT32, dlpack::kInt},
    {DataType::INT64, dlpack::kInt},
    {DataType::FLOAT16, dlpack::kFloat},
    {DataType::FLOAT32, dlpack::kFloat},
    {DataType::FLOAT64, dlpack::kFloat},
    {DataType::COMPLEX64, dlpack::kComplex},
    {DataType::COMPLEX128, dlpack::kComplex}};

Pair DeviceOfTensor(const Tensor& tensor) {
  const phi::Place& place = tensor.place();
  if (tensor.is_cpu()) return {dlpack::kCpu, 0};
  if (tensor.is_gpu()) return {dlpack::kCuda, place.device};
  if (place.GetType() == AllocationType::GPUPINNED)
    return {dlpack::kCudaHost, 0};
  throw py::buffer_error("DLPack has no name for " + place.DebugString() +
                         ": move the tensor to the CPU.");
}

phi::Place PlaceOf(const dlpack::Array& array) {
  if (array.device_type == dlpack::kCpu ||
      array.device_type == dlpack::kCudaHost)
    return phi::CPUPlace();
  if (array.device_type == dlpack::kCuda)
    return PlaceNamed("gpu:" + std::to_string(array.device_id));
  throw py::buffer_error("The array is on a device of DLPack type " +
                         std::to_string(array.device_type) +
                         ", not on the CPU or a CUDA GPU.");
}

DataType TypeOf(const dlpack::Array& array) {
  for (const auto& [dtype, code] : kCodes) {
    if (code == array.code && phi::SizeOf(dtype) * 8 == array.bits &&
        array.lanes == 1)
      return dtype;
  }
  throw py::buffer_error("A tensor cannot hold DLPack type " +
                         std::to_string(array.code) + " of " +
                         std::to_string(array.bits) + " bits.");
}

dlpack::TypeCode CodeOf(DataType wanted) {
  for (const auto& [dtype, code] : kCodes) {
    if (dtype == wanted) return code;
  }
  throw py::buffer_error("A tensor of " + phi::DataTypeToString(wanted) +
                         " cannot be exported.");
}

template <typename Managed>
py::capsule Lend(const Tensor& tensor, Managed header) {
  struct Loan {
    Managed managed;
    Tensor tensor;
    phi::DDim shape, strides;
  };
  auto loan = std::make_unique<Loan>(
      Loan{header, Detach(tensor), tensor.dims(), stride(tensor.dims())});
  const auto [device_type, device_id] = DeviceOfTensor(tensor);
  loan->managed.array = {loan->tensor.data(),
                         device_type,
                         device_id,
                         loan->shape.size(),
                         CodeOf(tensor.dtype()),
                         static_cast<uint8_t>(phi::SizeOf(tensor.dtype()) * 8),
                         1,
                         loan->shape.GetMutable(),
                         loan->strides.GetMutable(),
                         0};
  loan->managed.context = loan.get();
  loan->managed.deleter = [](Managed* self) {
    delete static_cast<Loan*>(self->context);
  };
  return py::capsule(&loan.release()->managed, Managed::kName,
                     [](PyObject* capsule) {
                       if (PyCapsule_IsValid(capsule, Managed::kName) == 0)
                         return;
                       auto* unused = static_cast<Managed*>(
                           PyCapsule_GetPointer(capsule, Managed::kName));
                       unused->deleter(unused);
                     });
}

py::capsule Export(const Tensor& self, const py::object& /*stream*/,
                   const std::optional<Pair>& max_version,
                   const std::optional<Pair>& dl_device,
                   const std::optional<bool>& copy) {
  const bool to_cpu = dl_device == Pair(dlpack::kCpu, 0) && !self.is_cpu();
  if (to_cpu ? copy == false : dl_device && dl_device != DeviceOfTensor(self))
    throw py::buffer_error("The tensor cannot be shared on that device.");
  const bool copies = to_cpu || copy == true;
  if (!copies && !StopsGradient(self))
    throw py::buffer_error(
        "A tensor that needs a gradient cannot be shared, as a write would go "
        "unseen: export its detach().");
  const Tensor tensor =
      copies ? self.copy_to(to_cpu ? phi::CPUPlace() : self.place(),
                            /*blocking=*/true)
             : self;
  // Then it is ready for whichever stream the consumer uses.
  DeviceOf(tensor.place())->Wait(tensor.place().device);
  if (!max_version || max_version->first < 1)
    return Lend(tensor, dlpack::Unversioned{});
  return Lend(
      tensor,
      dlpack::Versioned{
          1, 0, nullptr, nullptr, copies ? uint64_t{dlpack::kIsCopy} : 0, {}});
}

template <typename Managed>
Tensor Take(const py::capsule& capsule, const std::optional<bool>& copy) {
  auto* managed = capsule.get_pointer<Managed>();
  bool shareable = true;
  if constexpr (std::is_same_v<Managed, dlpack::Versioned>) {
    if (managed->major_version != 1)
      throw py::buffer_error("The array is of DLPack version " +
                             std::to_string(managed->major_version) +
                             ", not 1.");
    shareable = (managed->flags & dlpack::kReadOnly) == 0;
  }
  const dlpack::Array& array = managed->array;
  const phi::Place place = PlaceOf(array);
  const DataType dtype = TypeOf(array);
  const phi::DDim dims(array.shape, array.ndim);
  const auto size = static_cast<int64_t>(phi::SizeOf(dtype));
  char* data = static_cast<char*>(array.data) + array.byte_offset;
  if (reinterpret_cast<uintptr_t>(data) %
          (phi::IsComplexType(dtype) && IsHostMemory(place) ? size / 2
                                                            : size) !=
      0)
    throw py::buffer_error("The array's memory is not aligned.");

  phi::DDim strides = stride(dims);
  for (int axis = 0; axis < dims.size(); ++axis) {
    if (array.strides != nullptr && dims[axis] > 1 &&
        array.strides[axis] != strides[axis]) {
      shareable = false;
      strides[axis] = array.strides[axis];
    }
    strides[axis] *= size;
  }
  const bool empty = product(dims) == 0;
  if (!shareable && !empty && copy == false)
    throw py::buffer_error(
        "The array is read-only or not contiguous, so it must be copied.");
  // An empty array may have no memory at all.
  if (empty) return paddle::full(vectorize(dims), 0, dtype, place);

  PyCapsule_SetName(capsule.ptr(), Managed::kUsedName);
  std::shared_ptr<Managed> owner(managed, [](Managed* self) {
    if (self->deleter != nullptr) self->deleter(self);
  });
  if (shareable && copy != true)
    return ForeignTensor(data, dtype, dims, std::nullopt, place,
                         std::move(owner));
  const Tensor borrowed =
      ForeignTensor(data, dtype, dims, strides, place, std::move(owner));
  Tensor own = paddle::cast(borrowed, dtype);
  // The lender may use its memory again as soon as it has it back.
  DeviceOf(place)->Wait(place.device);
  return own;
}

py::object AskForCapsule(const py::object& source) {
  if (!py::hasattr(source, "__dlpack__"))
    throw py::type_error(
        "from_dlpack takes an object with __dlpack__, such as a NumPy array.");
  py::dict options;
  // CUDA's default stream, with which ours stays in order.
  if (py::int_(source.attr("__dlpack_device__")()[py::int_(0)]).cast<int>() ==
      dlpack::kCuda)
    options["stream"] = 1;
  try {
    return source.attr("__dlpack__")(
        py::arg("max_version") = py::make_tuple(1, 0), **options);
  } catch (const py::error_already_set& error) {
    if (!error.matches(PyExc_TypeError)) throw;
    return source.attr("__dlpack__")(**options);
  }
}

Tensor Import(const py::object& source, const std::optional<bool>& copy) {
  if (const Tensor* tensor = AsTensor(source))
    return copy == true ? tensor->copy_to(tensor->place(), /*blocking=*/true)
                        : Detach(*tensor);
  const py::object capsule =
      py::isinstance<py::capsule>(source) ? source : AskForCapsule(source);
  if (PyCapsule_IsValid(capsule.ptr(), dlpack::Versioned::kName) != 0)
    return Take<dlpack::Versioned>(capsule, copy);
  if (PyCapsule_IsValid(capsule.ptr(), dlpack::Unversioned::kName) != 0)
    return Take<dlpack::Unversioned>(capsule, copy);
  throw py::buffer_error(
      "This is not a DLPack capsule, or it has been used already.");
}

}  // namespace

void BindDlpack(py::module_& module, py::class_<Tensor>& tensor) {
  using py::arg;
  tensor.def("__dlpack__", &Export, py::kw_only(), arg("stream") = py::none(),
             arg("max_version") = py::none(), arg("dl_device") = py::none(),
             arg("copy") = py::none());
  tensor.def("__dlpack_device__", &DeviceOfTensor);
  module.def("from_dlpack", &Import, arg("x"), py::kw_only(),
             arg("copy") = py::none(),
             "A tensor on the memory of x. If x is read-only or not "
             "contiguous, a copy.");
}

}  // namespace fluid2phi::python
