#error "cuFFT is not emulated"
