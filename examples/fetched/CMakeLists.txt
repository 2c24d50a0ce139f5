# A game that builds Crushform from a git URL. Put own_arrays.cpp beside this file as main.cpp, and set the two variables.
cmake_minimum_required(VERSION 3.25)
project(game CXX)

include(FetchContent)
set(CRUSHFORM_COMPONENTS core CACHE STRING "")
FetchContent_Declare(crushform GIT_REPOSITORY ${CRUSHFORM_URL} GIT_TAG ${CRUSHFORM_COMMIT})
FetchContent_MakeAvailable(crushform)

add_executable(game main.cpp)
target_link_libraries(game PRIVATE crushform::core)
