// The module itself: its errors, places and modes.
#include <dlfcn.h>

#include <map>

#include "arrays.h"
#include "fluid2phi/axis_error.h"
#include "fluid2phi/device.h"
#include "fluid2phi/kernel_record.h"
#include "fluid2phi/operants_mode.h"
#include "fluid2phi/program.h"
#include "fluid2phi/python_capsule.h"

namespace fluid2phi::python {
namespace {

using py::arg;

PyObject* ExceptionFor(common::ErrorCode code) {
  switch (code) {
    case common::INVALID_ARGUMENT:
    case common::NOT_FOUND:
      return PyExc_ValueError;
    case common::OUT_OF_RANGE:
      return PyExc_IndexError;
    case common::UNIMPLEMENTED:
      return PyExc_TypeError;
    case common::RESOURCE_EXHAUSTED:
      return PyExc_MemoryError;
    default:
      return PyExc_RuntimeError;
  }
}

// An operator's message may be in any encoding.
void Raise(py::handle type, const common::enforce::EnforceNotMet& error) {
  const std::string text = error.what();
  const auto message = py::reinterpret_steal<py::object>(PyUnicode_DecodeUTF8(
      text.data(), static_cast<Py_ssize_t>(text.size()), "replace"));
  PyErr_SetObject(type.ptr(), message.ptr());
}

void TranslateErrors(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const AxisError& error) {
    Raise(NumPy().attr("exceptions").attr("AxisError"), error);
  } catch (const common::enforce::EnforceNotMet& error) {
    Raise(ExceptionFor(error.code()), error);
  }
}

// Not at import: that takes long, and fails where CUDA's libraries are missing.
// Returns why it could not.
std::string LoadCuda() {
  static const std::string kFailure = []() -> std::string {
    for (const char* library :
         {"libfluid2phi_cuda.so", "libfluid2phi_cuda_kernels.so",
          "libfluid2phi_cuda_legacy_operators.so"}) {
      if (dlopen(library, RTLD_NOW | RTLD_LOCAL) == nullptr)
        return std::string("CUDA is not built in or does not load: ") +
               dlerror();
      if (DeviceCount(phi::GPUPlace()) == 0) return "CUDA finds no GPU";
    }
    return "";
  }();
  return kFailure;
}

bool NeedsCuda(const phi::Place& place) {
  return (place.GetType() == phi::AllocationType::GPU ||
          place == phi::GPUPinnedPlace()) &&
         DeviceCount(place) == 0;
}

int CountDevices(const std::string& kind) {
  const phi::Place place = ParsePlace(kind);
  if (NeedsCuda(place)) LoadCuda();
  return DeviceCount(place);
}

// Python's handle of a scope, which must end when told and not when it is
// collected.
struct ModeScope {
  std::optional<ScopedOperantsMode> scope;
  py::object program;
};

std::unique_ptr<ModeScope> EnterMode(const std::string& mode,
                                     const py::object& program) {
  auto entered = std::make_unique<ModeScope>();
  if (mode == "static") {
    entered->scope.emplace(program.cast<Program*>());
    entered->program = program;
  } else if (mode == "eager" || mode == "phi") {
    entered->scope.emplace(mode == "phi" ? OperantsMode::kPhi
                                         : OperantsMode::kEager);
  } else {
    throw py::value_error("A mode is \"eager\", \"static\" or \"phi\", not \"" +
                          mode + "\".");
  }
  return entered;
}

const char* ModeName() {
  const OperantsMode mode = CurrentOperantsMode();
  return mode == OperantsMode::kEager    ? "eager"
         : mode == OperantsMode::kStatic ? "static"
                                         : "phi";
}

std::vector<Tensor> RunProgram(const Program& program,
                               const std::map<std::string, py::object>& feeds,
                               const py::iterable& fetches) {
  if (AsTensor(fetches) != nullptr)
    throw py::type_error("fetch is a list of variables, not one.");
  std::map<std::string, Tensor> tensors;
  for (const auto& [name, value] : feeds) tensors[name] = ToTensor(value);
  std::vector<Tensor> variables;
  for (const py::handle fetch : fetches) variables.push_back(ToTensor(fetch));
  return program.Run(tensors, variables);
}

void BindModes(py::module_& module) {
  py::class_<ModeScope>(module, "_ModeScope", py::is_final())
      .def(py::init(&EnterMode), arg("mode"), arg("program"))
      .def("end", [](ModeScope& self) { self.scope.reset(); });
  module.def("current_mode", &ModeName,
             "This thread's: \"eager\", \"static\" or \"phi\".");

  py::class_<Program> program(
      module, "Program", py::is_final(),
      "What operations append to under mode(\"static\", program).");
  program.attr("__module__") = "fluid2phi";
  program.def(py::init<>())
      .def(
          "input",
          [](Program& self, const std::string& name,
             const std::vector<int64_t>& shape, const py::object& dtype) {
            return self.Input(name, shape, TypeNamed(dtype));
          },
          arg("name"), arg("shape"), arg("dtype") = "float32",
          "A variable that each run is fed. A size may be -1.")
      .def_property_readonly("operations", &Program::Operations)
      .def("run", &RunProgram, arg("feed"), arg("fetch"),
           "The values of the variables in fetch.");
}

const TensorCapsule kCapsule = {
    TensorCapsule::kVersion,
    [](PyObject* object) -> const Tensor* { return AsTensor(object); },
    [](const Tensor& tensor) {
      return py::cast(tensor, py::return_value_policy::copy).release().ptr();
    }};

}  // namespace

phi::Place PlaceNamed(const std::string& name) {
  const phi::Place place = ParsePlace(name);
  if (NeedsCuda(place) && !LoadCuda().empty())
    throw std::runtime_error("There is no device " + place.DebugString() +
                             ". " + LoadCuda() + ".");
  DeviceOf(place);
  return place;
}

PYBIND11_MODULE(_core, module) {
  // Not local: an extension's errors become the same exceptions.
  py::register_exception_translator(&TranslateErrors);
  py::class_<Tensor> tensor = BindTensor(module);
  BindFunctions(module, tensor);
  BindIndexing(tensor);
  BindDlpack(module, tensor);
  BindModes(module);
  BindOperatorRuns(module);

  module.def("device_count", &CountDevices, arg("kind"),
             "How many places of that kind there are: \"gpu\", \"npu\", ...");
  module.def(
      "synchronize",
      [](const std::string& name) {
        const phi::Place place = PlaceNamed(name);
        DeviceOf(place)->Wait(place.device);
      },
      arg("place"), "Returns when the device has done all its queued work.");
  module.def("_load_device_plugin", &LoadDevicePlugin);
  module.def("_last_kernel", [] {
    const KernelRecord& kernel = LastKernel();
    return py::make_tuple(kernel.name, kernel.is_phi ? "phi" : "legacy",
                          kernel.place.DebugString(),
                          phi::DataTypeToString(kernel.dtype));
  });
  module.attr("_tensor_capsule") = py::capsule(&kCapsule, kTensorCapsule);
  module.attr("__version__") = FLUID2PHI_VERSION;
}

}  // namespace fluid2phi::python
