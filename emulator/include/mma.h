#error "mma.h is not emulated"
