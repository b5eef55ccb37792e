# Lets `fluid2phi verify` count lines with gcov. Sets `counters` to the flags for an original.
# With `count_port`, the target in `port` and the targets of all subdirectories count their lines too.
# With `is_package` only that target does, so that a compiler cache still has the runtime's objects.
string(REGEX MATCH "^[0-9]+" major "${CMAKE_CXX_COMPILER_VERSION}")
cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH tools)
# With a section for each function and variable, the relocations are the call graph.
set(exact_lines -ffunction-sections -fdata-sections)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  find_program(gcov NAMES gcov-${major} gcov HINTS "${tools}")
  # Without the seed, the counts that a runner brings back only fit the very build that was packed.
  set(port_counters -fprofile-arcs -ftest-coverage -frandom-seed=0)
  # ccache refuses the filter, but not this other spelling of it.
  set(filter --profile-filter-files=links/)
  # These passes run before the counters are placed. They would leave no line of `if (a) b = 1;`.
  list(APPEND exact_lines --param=early-inlining-insns=0
    -fno-tree-ccp -fno-tree-copy-prop -fno-tree-forwprop -fno-tree-fre)
  # Without those passes, an intrinsic only gets its constants in the form that debug builds use.
  list(APPEND exact_lines -U__OPTIMIZE__)
else()
  include(CheckLinkerFlag)
  check_linker_flag(CXX --coverage links_coverage)
  find_program(llvm_cov NAMES llvm-cov-${major} llvm-cov HINTS "${tools}")
  if(links_coverage AND llvm_cov)
    set(gcov "${llvm_cov}" gcov)
  endif()
  set(port_counters --coverage)
  set(filter -fprofile-filter-files=links/)
endif()

function(count_lines_under folder)
  get_directory_property(subfolders DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(subfolder IN LISTS subfolders)
    get_directory_property(targets DIRECTORY "${subfolder}" BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
      set_property(TARGET ${target} APPEND PROPERTY COMPILE_OPTIONS ${port_counters})
    endforeach()
    count_lines_under("${subfolder}")
  endforeach()
endfunction()

function(count_lines_of_port)
  target_compile_options(${port} PRIVATE ${port_counters})
  if(is_package)
    target_compile_options(${port} PRIVATE ${exact_lines})
  else()
    count_lines_under("${CMAKE_SOURCE_DIR}")
  endif()
endfunction()

if(gcov)
  # The user's originals are all reached through links/. A port has no filter, because an edited
  # lambda must be counted also where it is inlined into std::transform.
  set(counters ${port_counters} ${filter})
  foreach(flags counters port_counters exact_lines)
    list(TRANSFORM ${flags} PREPEND "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=>")
  endforeach()
  if(NOT is_package)
    add_compile_options(${exact_lines})
  endif()
  # The checker calls these two around the cases that it counts.
  add_link_options(--coverage LINKER:--undefined=__gcov_reset,--undefined=__gcov_dump)
  if(count_port)
    cmake_language(DEFER CALL count_lines_of_port)
  endif()
else()
  set(gcov "")
endif()
file(WRITE "${PROJECT_BINARY_DIR}/gcov_command" "${gcov}")
