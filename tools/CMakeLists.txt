file(GLOB sources CONFIGURE_DEPENDS sedan/*.cpp)
add_executable(make_sedan ${sources})
crushform_configure(make_sedan)
crushform_precompile(make_sedan)
crushform_batch(make_sedan)
target_link_libraries(make_sedan PRIVATE crushform::assets)

set(sedan ${PROJECT_BINARY_DIR}/share/crushform/sedan.glb)
add_custom_command(OUTPUT ${sedan}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/share/crushform
    COMMAND make_sedan ${sedan}
    DEPENDS make_sedan
    COMMENT "Generating the sample sedan"
    VERBATIM)
add_custom_target(crushform_sedan ALL DEPENDS ${sedan})
