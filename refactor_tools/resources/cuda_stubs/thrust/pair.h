#pragma once

#include <stand_ins/thrust_values.h>
