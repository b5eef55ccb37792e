#pragma once

#include "fluid2phi/carried/text.h"
