#error "cuSOLVER is not emulated"
