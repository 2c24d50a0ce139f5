# A game that uses an installed Crushform. Put own_arrays.cpp beside this file as main.cpp.
cmake_minimum_required(VERSION 3.25)
project(game CXX)

find_package(crushform 0.1 REQUIRED COMPONENTS core)

add_executable(game main.cpp)
target_link_libraries(game PRIVATE crushform::core)
