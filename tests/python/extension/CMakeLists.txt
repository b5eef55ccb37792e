cmake_minimum_required(VERSION 3.25)
project(user_extension LANGUAGES CXX)

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 REQUIRED CONFIG)
find_package(fluid2phi REQUIRED)

pybind11_add_module(user_extension NO_EXTRAS user_extension.cc)
target_link_libraries(user_extension PRIVATE fluid2phi::extension)
