# fluid2phi_add_case_tests(<name> PORT <target>... CASES <folder> [TOLERANCE <number>])
#
# Adds the GoogleTest program <name>, and a CTest test of that name. It checks the
# ports against the results that `fluid2phi verify --export` stored in <folder>.
function(fluid2phi_add_case_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "CASES;TOLERANCE" PORT)
  if(NOT arg_PORT OR NOT arg_CASES OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Call fluid2phi_add_case_tests(<name> PORT <target>... CASES <folder> [TOLERANCE <number>]).")
  endif()
  if(NOT DEFINED arg_TOLERANCE)
    set(arg_TOLERANCE 0)
  elseif(NOT arg_TOLERANCE MATCHES "^[0-9]*\\.?[0-9]+(e-?[0-9]+)?$")
    message(FATAL_ERROR "TOLERANCE must be a number such as 1e-6, not '${arg_TOLERANCE}'.")
  endif()
  if(NOT TARGET GTest::gtest)
    find_package(GTest REQUIRED)
  endif()
  cmake_path(ABSOLUTE_PATH arg_CASES)
  add_executable(${name} "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/case_tests.cc")
  target_compile_definitions(${name} PRIVATE
    FLUID2PHI_CASES_TOLERANCE=${arg_TOLERANCE} FLUID2PHI_CASES_ON_GPU=$<BOOL:${FLUID2PHI_WITH_GPU}>)
  target_link_libraries(${name} PRIVATE ${arg_PORT} fluid2phi::checker GTest::gtest)
  # CMake adds no search path for a folder that the compiler links from by itself, as conda's does.
  get_target_property(kind GTest::gtest TYPE)
  if(kind STREQUAL "SHARED_LIBRARY")
    set_property(TARGET ${name} APPEND PROPERTY BUILD_RPATH "$<TARGET_FILE_DIR:GTest::gtest>")
  endif()
  add_test(NAME ${name} COMMAND ${name} "${arg_CASES}")
endfunction()
