# The targets of other projects that a self-contained build has in FLUID2PHI_LIBRARY_DIR.
if(TARGET openblas)
  return()
endif()
# A project that has found these itself would mix two versions of their inline code with the runtime's.
foreach(target Eigen3::Eigen glog::glog)
  if(TARGET ${target})
    message(FATAL_ERROR "This fluid2phi brings its own ${target}. Take out your find_package for that.")
  endif()
endforeach()

add_library(Eigen3::Eigen INTERFACE IMPORTED GLOBAL)
target_include_directories(Eigen3::Eigen INTERFACE "${FLUID2PHI_LIBRARY_DIR}/fluid2phi/eigen")

foreach(pair gflags=libgflags.so.2.2 glog::glog=libglog.so.0 openblas=libopenblas.so.0)
  string(REPLACE "=" ";" pair "${pair}")
  list(POP_FRONT pair target file)
  add_library(${target} SHARED IMPORTED GLOBAL)
  set_target_properties(${target} PROPERTIES
    IMPORTED_LOCATION "${FLUID2PHI_LIBRARY_DIR}/${file}"
    IMPORTED_SONAME ${file}
    INTERFACE_INCLUDE_DIRECTORIES "${FLUID2PHI_LIBRARY_DIR}/fluid2phi/include")
endforeach()
target_link_libraries(glog::glog INTERFACE gflags)
