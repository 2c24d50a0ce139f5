crushform_test(memory crushform::assets)
target_sources(test_memory PRIVATE ../core/allocation_count.cpp)
add_dependencies(test_memory crushform_sedan)
target_compile_definitions(test_memory PRIVATE SEDAN_FILE="${PROJECT_BINARY_DIR}/share/crushform/sedan.glb")
