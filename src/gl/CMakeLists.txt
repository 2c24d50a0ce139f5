include(${PROJECT_SOURCE_DIR}/cmake/needs/gl.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

crushform_library(gl)
target_link_libraries(crushform_gl PUBLIC crushform::shaders PRIVATE PkgConfig::epoxy)
target_compile_definitions(crushform_gl PRIVATE EGL_NO_X11)

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/renderer/*)
crushform_embed(crushform_gl NAMESPACE crushform::gl BASE ${PROJECT_SOURCE_DIR}/shaders FILES ${shaders})

# A Mesa that came with the other packages is the driver of last resort.
find_file(CRUSHFORM_FALLBACK_EGL_DRIVER libEGL_mesa.so.0 PATHS ${epoxy_LIBDIR} NO_DEFAULT_PATH)
if(CRUSHFORM_FALLBACK_EGL_DRIVER)
    set_property(SOURCE context/headless.cpp
        PROPERTY COMPILE_DEFINITIONS CRUSHFORM_FALLBACK_EGL_DRIVER="${CRUSHFORM_FALLBACK_EGL_DRIVER}")
endif()
