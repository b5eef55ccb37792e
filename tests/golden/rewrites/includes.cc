// A header of fluid goes if nothing needs it, or if the registry has brought it
// in already.
// RUN: rewrite .
#include "shared.h"
#include "paddle/fluid/framework/eigen.h"
#include "paddle/fluid/platform/place.h"

template <typename T>
using EigenVector = paddle::framework::EigenVector<T>;
int size = sizeof(EigenVector<float>);
//--- shared.h
#pragma once
#include "paddle/fluid/framework/op_registry.h"
paddle::platform::Place Home();  // fluid2phi: keep
