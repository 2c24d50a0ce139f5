add_subdirectory(net)
add_subdirectory(pictures)
add_subdirectory(sandbox)

find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(crushform ${sources})
crushform_configure(crushform)
crushform_batch(crushform)
crushform_precompile(crushform <nlohmann/json.hpp>)
target_include_directories(crushform PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(crushform PRIVATE
    crushform_scenes
    crushform_bench
    crushform_net
    crushform_pictures
    crushform_sandbox
    crushform::assets
    crushform::gl
    CLI11::CLI11
    nlohmann_json::nlohmann_json)
add_dependencies(crushform crushform_sedan)

target_compile_definitions(crushform PRIVATE CRUSHFORM_VERSION="${PROJECT_VERSION}")
if(NOT MSVC)
    # The commands run once and include large libraries of templates, so optimizing them only slows the build.
    target_compile_options(crushform PRIVATE -O0)
endif()
