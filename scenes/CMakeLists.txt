file(GLOB sources CONFIGURE_DEPENDS *.cpp net/*.cpp)
add_library(crushform_scenes STATIC ${sources})
crushform_configure(crushform_scenes)
crushform_precompile(crushform_scenes ${CRUSHFORM_JOLT_HEADERS})
target_include_directories(crushform_scenes PUBLIC ${PROJECT_SOURCE_DIR} PRIVATE ${PROJECT_SOURCE_DIR}/src)
# The headers keep Jolt, and so its instruction set, out of the programs that run scenes.
target_link_libraries(crushform_scenes PUBLIC crushform::core PRIVATE crushform::jolt)
