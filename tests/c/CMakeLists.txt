crushform_test(c crushform::c crushform::core)
target_compile_definitions(test_c PRIVATE CRUSHFORM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_test(NAME CLibrary.ExportsNothingButItsFunctions COMMAND ${CMAKE_NM} -D --defined-only $<TARGET_FILE:crushform_c_shared>)
    set_tests_properties(CLibrary.ExportsNothingButItsFunctions PROPERTIES
        PASS_REGULAR_EXPRESSION "^([0-9a-f]+ T cf_[a-z0-9_]+\n)+$")
endif()
