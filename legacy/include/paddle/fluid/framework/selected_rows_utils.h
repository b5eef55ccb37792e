#pragma once

#include "paddle/fluid/framework/selected_rows.h"
