find_package(nlohmann_json REQUIRED)

crushform_test(net crushform::net nlohmann_json::nlohmann_json)
add_dependencies(test_net crushform)
target_compile_definitions(test_net PRIVATE
    CRUSHFORM_PROGRAM="$<TARGET_FILE:crushform>"
    CRUSHFORM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
