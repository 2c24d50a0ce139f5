crushform_test(sedan crushform::assets)
add_dependencies(test_sedan crushform_sedan)
target_compile_definitions(test_sedan PRIVATE
    SEDAN_FILE="${PROJECT_BINARY_DIR}/share/crushform/sedan.glb"
    MAKE_SEDAN="$<TARGET_FILE:make_sedan>")
crushform_source_options(FILES rays.cpp OPTIONS -O2)
