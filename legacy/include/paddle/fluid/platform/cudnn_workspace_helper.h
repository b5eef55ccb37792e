#pragma once

#include "fluid2phi/carried/workspace_limit.h"
