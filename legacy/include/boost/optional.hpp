// Gives phi's optional under Boost's name, so that a port needs no Boost.
#pragma once

#include "paddle/fluid/platform/variant.h"
