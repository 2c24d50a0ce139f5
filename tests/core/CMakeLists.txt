crushform_test(core crushform::core)
target_compile_definitions(test_core PRIVATE CRUSHFORM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
