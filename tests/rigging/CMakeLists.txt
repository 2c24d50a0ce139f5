crushform_test(rigging crushform::assets)
add_dependencies(test_rigging crushform_sedan)
target_compile_definitions(test_rigging PRIVATE
    SEDAN_FILE="${PROJECT_BINARY_DIR}/share/crushform/sedan.glb"
    FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
crushform_source_options(FILES workshop.cpp OPTIONS -O1)
