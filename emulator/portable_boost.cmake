# A package for Paddle builds the emulator on machines without Boost. This gathers what it takes along:
# the headers that Boost.Context's fibers read, and the archive with its few lines of assembly.
set(portable_boost "${PROJECT_BINARY_DIR}/lib/fluid2phi/boost")
find_path(BOOST_INCLUDE_DIR boost/context/fiber.hpp REQUIRED)
execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -std=c++17 -M -x c++ -idirafter "${BOOST_INCLUDE_DIR}"
  "${BOOST_INCLUDE_DIR}/boost/context/fiber.hpp" OUTPUT_VARIABLE boost_headers COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "/boost/[a-z0-9_/]+\\.hpp" boost_headers "${boost_headers}")
# The emulator is built by g++, whichever compiler this is.
foreach(header IN LISTS boost_headers ITEMS /boost/config/compiler/gcc.hpp)
  configure_file("${BOOST_INCLUDE_DIR}${header}" "${portable_boost}${header}" COPYONLY)
endforeach()
find_library(BOOST_CONTEXT_ARCHIVE libboost_context.a HINTS "${BOOST_INCLUDE_DIR}/../lib" REQUIRED)
configure_file("${BOOST_CONTEXT_ARCHIVE}" "${portable_boost}/libboost_context.a" COPYONLY)
install(DIRECTORY "${portable_boost}" DESTINATION lib/fluid2phi)
