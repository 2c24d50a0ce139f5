find_package(meshoptimizer REQUIRED)

crushform_library(rigging)
target_link_libraries(crushform_rigging
    PUBLIC crushform::core
    PRIVATE meshoptimizer::meshoptimizer)
