# A project of its own, for `./run ports`. It needs no test framework, which another processor would have to be given too.
cmake_minimum_required(VERSION 3.25)
project(crushform_ports C CXX)

set(CRUSHFORM_COMPONENTS c CACHE STRING "")
set(CRUSHFORM_FETCH ALWAYS CACHE STRING "")
set(CRUSHFORM_BATCH LARGE CACHE STRING "")
set(CRUSHFORM_WARNINGS_AS_ERRORS ON CACHE BOOL "")
add_subdirectory(../.. crushform)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/crushform/bin)
enable_testing()

add_executable(check_hashes check_hashes.cpp)
target_include_directories(check_hashes PRIVATE ..)
target_link_libraries(check_hashes PRIVATE crushform::core)
# It makes its own blows, which must be the same bits on every processor too.
target_compile_options(check_hashes PRIVATE -ffp-contract=off)
add_test(NAME PinnedHashes COMMAND check_hashes)

add_executable(plain_c ../../examples/plain_c.c)
target_link_libraries(plain_c PRIVATE crushform::c_shared)
add_test(NAME PlainC COMMAND plain_c)
