#pragma once

#include "paddle/phi/core/ddim.h"
