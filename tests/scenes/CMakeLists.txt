crushform_test(scenes crushform_scenes crushform::assets crushform::jolt)
crushform_precompile(test_scenes ${CRUSHFORM_JOLT_HEADERS})
add_dependencies(test_scenes crushform_sedan)
target_compile_definitions(test_scenes PRIVATE CRUSHFORM_SEDAN="${PROJECT_BINARY_DIR}/share/crushform/sedan.glb")
