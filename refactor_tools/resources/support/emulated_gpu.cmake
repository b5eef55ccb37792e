# Builds the project's CUDA sources for the emulated GPU, with the program in `emulate`. A port's own
# CMakeLists.txt is written for nvcc, so its targets are changed after it was read.
list(PREPEND CMAKE_CXX_COMPILER_LAUNCHER "${emulate}")
link_libraries(fluid2phi::emulated_cuda "$<TARGET_FILE:fluid2phi::emulator>")
get_target_property(emulator_headers fluid2phi::emulator INTERFACE_INCLUDE_DIRECTORIES)
# The emulator wraps Eigen, Thrust and cuRAND. As the system's, their folders come after its own.
get_target_property(wrapped_headers Eigen3::Eigen INTERFACE_INCLUDE_DIRECTORIES)
list(APPEND wrapped_headers ${nvidia_headers})
list(TRANSFORM wrapped_headers PREPEND -isystem)

macro(enable_language language)
  if(NOT "${language}" STREQUAL CUDA)
    _enable_language(${ARGV})
  endif()
endmacro()

function(emulate_cuda_of target)
  foreach(property LINK_LIBRARIES INTERFACE_LINK_LIBRARIES)
    get_property(libraries TARGET ${target} PROPERTY ${property})
    list(FILTER libraries EXCLUDE REGEX "fluid2phi::cuda($|>)|CUDA::")
    set_property(TARGET ${target} PROPERTY ${property} ${libraries})
  endforeach()
  get_property(sources TARGET ${target} PROPERTY SOURCES)
  get_property(folder TARGET ${target} PROPERTY SOURCE_DIR)
  list(FILTER sources INCLUDE REGEX "\\.cu$")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}")
    set_source_files_properties("${source}" TARGET_DIRECTORY ${target}
      PROPERTIES LANGUAGE CXX SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
    # As an option, the folder comes after the runtime's, which wraps some of its headers.
    set_property(SOURCE "${source}" TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS
      -DFLUID2PHI_EMULATED_CUDA -DPADDLE_WITH_CUDA "-I${emulator_headers}" ${wrapped_headers})
  endforeach()
endfunction()

function(emulate_cuda_under folder)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    emulate_cuda_of(${target})
  endforeach()
  get_directory_property(subfolders DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(subfolder IN LISTS subfolders)
    emulate_cuda_under("${subfolder}")
  endforeach()
endfunction()
cmake_language(DEFER CALL emulate_cuda_under "${CMAKE_SOURCE_DIR}")
