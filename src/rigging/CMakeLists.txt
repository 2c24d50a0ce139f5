crushform_library(rigging)
target_link_libraries(crushform_rigging
    PUBLIC crushform::core
    PRIVATE ${crushform_meshoptimizer_target})
