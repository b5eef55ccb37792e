// A place hands its visitor fluid's kinds of place.
// RUN: rewrite .
#include "paddle/fluid/framework/op_registry.h"

namespace fw = paddle::framework;
namespace plat = paddle::platform;

int Device(const phi::Place& place) {
  return BOOST_GET_CONST(plat::CUDAPlace, plat::Place(place)).device;
}
