add_library(fluid2phi_tree STATIC
  cmake_commands.cc
  cmake_sources.cc
  disk.cc
  folder_lock.cc
  journal.cc
  journal_stack.cc
  locked_tree.cc
  python_callers.cc
  remote_writes.cc
  transaction.cc
  undo.cc
  unified_diff.cc)
target_link_libraries(fluid2phi_tree PUBLIC fluid2phi_text)
