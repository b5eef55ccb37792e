// In a tree with a phi of its own, only what that tree shows to be the same changes.
// RUN: rewrite @DATA@/fork/paddle/fluid @DATA@/fork/paddle/phi/kernels
