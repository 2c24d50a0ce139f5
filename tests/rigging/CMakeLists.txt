crushform_test(rigging crushform::assets)
add_dependencies(test_rigging crushform_sedan)
target_compile_definitions(test_rigging PRIVATE
    SEDAN_FILE="${PROJECT_BINARY_DIR}/share/crushform/sedan.glb"
    FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
if(NOT MSVC)
    set_source_files_properties(workshop.cpp PROPERTIES COMPILE_OPTIONS -O1)
endif()
