#error "cooperative_groups.h is not emulated"
