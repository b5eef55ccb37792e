#pragma once

#include "fluid2phi/carried/timer.h"
