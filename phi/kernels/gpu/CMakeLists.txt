list(TRANSFORM generic_sources PREPEND ../)
fluid2phi_add_gpu_kernels(kernels ${generic_sources} assign.cu gemm.cu move_picks.cu sum.cu)
