#pragma once

#include "paddle/common/macros.h"
