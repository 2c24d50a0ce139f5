include(${PROJECT_SOURCE_DIR}/cmake/needs/jolt.cmake)

crushform_library(jolt)
crushform_precompile(crushform_jolt ${CRUSHFORM_JOLT_HEADERS})
target_link_libraries(crushform_jolt PUBLIC crushform::core Jolt::Jolt)
# Jolt has no run-time type information, so nothing that derives from its classes can.
target_compile_options(crushform_jolt PUBLIC $<IF:$<CXX_COMPILER_ID:MSVC>,/GR-,-fno-rtti>)
