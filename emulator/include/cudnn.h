#error "cuDNN is not emulated"
