# `cpack` in the build folder makes the .deb.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The fluid2phi project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Ports PaddlePaddle fluid operators to phi kernels, and checks the ports")
set(CPACK_PACKAGE_DESCRIPTION "The fluid2phi command, and the phi, legacy and bridge libraries.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
# What the programs link is added by dpkg-shlibdeps. These are what they run and read.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "cmake (>= 3.25), g++, libclang-common-19-dev, libeigen3-dev, libgoogle-glog-dev, libopenblas-dev, ninja-build")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ccache, libboost-dev, libdlpack-dev, libprotobuf-dev, libxxhash-dev, protobuf-compiler")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libgtest-dev, python3-pip")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS OFF)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
