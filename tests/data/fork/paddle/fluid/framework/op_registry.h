#pragma once
#include "paddle/fluid/framework/framework.pb.h"
#include "paddle/fluid/framework/tensor_util.h"
#include "paddle/fluid/platform/place.h"
#include "paddle/phi/core/device_context.h"

#ifdef PADDLE_WITH_MKLDNN
#include "a_vendors_sdk.h"
#endif
