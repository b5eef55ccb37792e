# Makes a port and its originals call the checker at each branch.
set(probes -fsanitize-coverage=trace-pc -fsanitize-coverage=trace-cmp)
# What an original finds outside an array, or in a variable it never set, differs from build to build.
add_compile_definitions(_GLIBCXX_ASSERTIONS)
# Some compilers link libstdc++'s handler of those assertions statically, which would hide the checker's.
add_link_options(LINKER:--wrap=_ZSt21__glibcxx_assert_failPKciS0_S0_)
include_directories(SYSTEM "${CMAKE_CURRENT_LIST_DIR}/libstdcxx")
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-ftrivial-auto-var-init=pattern fills_variables)
if(fills_variables)
  list(APPEND probes -ftrivial-auto-var-init=pattern)
endif()
list(APPEND probes -fsanitize=bounds)
foreach(flag IN LISTS probes)
  add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=>${flag}")
endforeach()
