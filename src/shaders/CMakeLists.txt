include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

crushform_library(shaders)
target_link_libraries(crushform_shaders PUBLIC crushform::core)

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/crushform/*.glsl)
crushform_embed(crushform_shaders NAMESPACE crushform::shaders BASE ${PROJECT_SOURCE_DIR}/shaders FILES ${shaders})
