// A plug-in of a version that does not exist yet.
#include "fluid2phi/device_plugin.h"

const Fluid2phiDevice* fluid2phi_device_plugin(int index) {
  static const Fluid2phiDevice kDevice = {FLUID2PHI_DEVICE_PLUGIN_VERSION + 1,
                                          "future", 1};
  return index == 0 ? &kDevice : nullptr;
}
