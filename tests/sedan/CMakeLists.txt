crushform_test(sedan crushform::assets)
add_dependencies(test_sedan crushform_sedan)
target_compile_definitions(test_sedan PRIVATE
    SEDAN_FILE="${PROJECT_BINARY_DIR}/share/crushform/sedan.glb"
    MAKE_SEDAN="$<TARGET_FILE:make_sedan>")
if(NOT MSVC)
    set_source_files_properties(rays.cpp PROPERTIES COMPILE_OPTIONS -O2)
endif()
