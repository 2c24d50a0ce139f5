crushform_test(settings crushform::assets)
target_compile_definitions(test_settings PRIVATE CRUSHFORM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
