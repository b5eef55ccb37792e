#pragma once
#include "a_generated_header.pb.h"
