find_package(PkgConfig REQUIRED)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
find_program(CRUSHFORM_GLSLANG NAMES glslang glslangValidator REQUIRED)

crushform_test(shaders crushform::gl PkgConfig::epoxy)
target_include_directories(test_shaders PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_shaders PRIVATE
    GLSLANG="${CRUSHFORM_GLSLANG}" PROBE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/probe"
    SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
