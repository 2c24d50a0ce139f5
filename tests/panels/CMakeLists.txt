crushform_test(panels crushform_sandbox)
add_dependencies(test_panels crushform_sedan)
target_include_directories(test_panels PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_panels PRIVATE SEDAN_FILE="${PROJECT_BINARY_DIR}/share/crushform/sedan.glb")
