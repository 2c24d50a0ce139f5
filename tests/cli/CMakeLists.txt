find_package(nlohmann_json REQUIRED)

crushform_test(cli crushform::assets nlohmann_json::nlohmann_json)
add_dependencies(test_cli crushform)
target_compile_definitions(test_cli PRIVATE
    CRUSHFORM_PROGRAM="$<TARGET_FILE:crushform>"
    CRUSHFORM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
