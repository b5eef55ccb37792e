cc_library(infermeta SRCS unary.cc binary.cc)
