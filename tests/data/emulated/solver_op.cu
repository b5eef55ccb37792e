#include <cusolverDn.h>

#include "../out_of_tree/ops.h"

struct SolverKernel : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    float* out = ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
    int size = 0;
    cusolverDnSpotrf_bufferSize(ctx.cuda_device_context().cusolver_dn_handle(), CUBLAS_FILL_MODE_LOWER, 1, out, 1, &size);
  }
};

REGISTER_OP_CUDA_KERNEL(by_solver, SolverKernel);
