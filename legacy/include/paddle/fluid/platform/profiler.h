#pragma once

#include "fluid2phi/carried/record_event.h"
