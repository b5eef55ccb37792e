#pragma once

#include "fluid2phi/carried/branch_hints.h"
