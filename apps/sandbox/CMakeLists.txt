find_package(PkgConfig REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(SDL2 REQUIRED CONFIG)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
# Dear ImGui's own CMake package asks for Vulkan's headers, which nothing here uses.
find_library(CRUSHFORM_IMGUI_LIBRARY imgui REQUIRED DOC "Dear ImGui, with its SDL2 and OpenGL 3 back ends")
find_path(CRUSHFORM_IMGUI_INCLUDE_DIR imgui_impl_sdl2.h PATH_SUFFIXES imgui REQUIRED DOC "Its headers")

crushform_library(sandbox)
target_include_directories(crushform_sandbox PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_include_directories(crushform_sandbox SYSTEM PUBLIC ${CRUSHFORM_IMGUI_INCLUDE_DIR})
target_link_libraries(crushform_sandbox
    PUBLIC crushform_net crushform_pictures crushform_scenes crushform::assets SDL2::SDL2 ${CRUSHFORM_IMGUI_LIBRARY}
    PRIVATE crushform::jolt meshoptimizer::meshoptimizer PkgConfig::epoxy)

file(GLOB example_looks CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/looks/*.glsl)
crushform_embed(crushform_sandbox NAMESPACE crushform::sandbox::example_looks
    BASE ${PROJECT_SOURCE_DIR}/examples/looks FILES ${example_looks})
