find_package(nlohmann_json REQUIRED)

crushform_test(sandbox crushform::sandbox nlohmann_json::nlohmann_json)
add_dependencies(test_sandbox crushform)
target_include_directories(test_sandbox PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_sandbox PRIVATE
    CRUSHFORM_PROGRAM="$<TARGET_FILE:crushform>"
    CRUSHFORM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
