if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/pictures/CMakeLists.txt)
    add_subdirectory(pictures)
endif()

find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(crushform ${sources})
crushform_configure(crushform)
target_include_directories(crushform PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(crushform PRIVATE crushform::assets CLI11::CLI11 nlohmann_json::nlohmann_json)
foreach(library crushform::gl crushform_pictures crushform_scenes crushform_bench)
    if(TARGET ${library})
        target_link_libraries(crushform PRIVATE ${library})
    endif()
endforeach()
# Linked last, so each of its functions is used only while no other library has it.
add_library(crushform_pending STATIC pending_rig_file.cpp)
target_link_libraries(crushform_pending PRIVATE crushform::core)
target_link_libraries(crushform PRIVATE crushform_pending)
if(TARGET crushform_sedan)
    add_dependencies(crushform crushform_sedan)
endif()

set_property(SOURCE cli/main.cpp PROPERTY COMPILE_DEFINITIONS CRUSHFORM_VERSION="${PROJECT_VERSION}")
if(NOT MSVC)
    # These run once and include large libraries of templates, so optimizing them only slows the build.
    set_property(SOURCE cli/main.cpp cli/inspect_command.cpp cli/settings_command.cpp cli/bench_command.cpp
        PROPERTY COMPILE_OPTIONS -O0)
endif()
