#pragma once

#include "paddle/common/hostdevice.h"
