- api : abs
  args : (Tensor x)
  output : Tensor
