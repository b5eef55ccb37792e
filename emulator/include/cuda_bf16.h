#error "cuda_bf16.h is not emulated"
