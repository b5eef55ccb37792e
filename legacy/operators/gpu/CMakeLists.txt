list(TRANSFORM generic_sources PREPEND ../)
fluid2phi_add_gpu_kernels(legacy_operators ${generic_sources})
