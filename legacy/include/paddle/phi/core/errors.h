#pragma once

#include "paddle/common/errors.h"
