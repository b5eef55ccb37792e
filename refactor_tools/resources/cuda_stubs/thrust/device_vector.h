#pragma once

#include <stand_ins/thrust_containers.h>
