#error "cuSPARSE is not emulated"
