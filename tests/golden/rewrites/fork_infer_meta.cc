// A fork's InferMetas and their callers come to fill a MetaTensor, with no helper of ours.
// RUN: rewrite @DATA@/fork/paddle/phi/infermeta @DATA@/fork/paddle/phi/tests
