__global__ void Fill(float* out) { out[threadIdx.x] = 1; }

void LaunchFill(float* out, cudaStream_t stream) { Fill<<<1, 1, 0, stream>>>(out); }
