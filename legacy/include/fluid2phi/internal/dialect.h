// Where two releases' spellings of fluid clash, these say which one is meant.
#pragma once

#if defined(FLUID2PHI_DIALECT_1_6) || defined(FLUID2PHI_DIALECT_1_7)
#define FLUID2PHI_BEFORE_1_8
#endif
#if defined(FLUID2PHI_BEFORE_1_8) || defined(FLUID2PHI_DIALECT_1_8)
#define FLUID2PHI_BEFORE_2_0
#endif
