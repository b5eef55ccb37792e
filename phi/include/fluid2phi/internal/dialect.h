// Where two releases' spellings of fluid clash, these say which one is meant.
#pragma once

#if defined(FLUID2PHI_DIALECT_1_6) || defined(FLUID2PHI_DIALECT_1_7)
#define FLUID2PHI_BEFORE_1_8
#endif
#if defined(FLUID2PHI_BEFORE_1_8) || defined(FLUID2PHI_DIALECT_1_8)
#define FLUID2PHI_BEFORE_2_0
#endif
#if defined(FLUID2PHI_DIALECT_2_4) || defined(FLUID2PHI_DIALECT_HYBRID)
#define FLUID2PHI_SINCE_2_3
#endif

// For an inline function that differs from 2.3 on. It then has a name of its
// own for the linker, so that one program can hold several dialects.
#ifdef FLUID2PHI_SINCE_2_3
#define FLUID2PHI_CHANGED_IN_2_3 [[gnu::abi_tag("since_2_3")]]
#else
#define FLUID2PHI_CHANGED_IN_2_3
#endif
