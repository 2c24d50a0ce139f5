file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(crushform_bench STATIC ${sources})
crushform_configure(crushform_bench)
target_include_directories(crushform_bench PUBLIC ${PROJECT_SOURCE_DIR} PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(crushform_bench PUBLIC crushform::core PRIVATE crushform::assets crushform::jolt crushform_scenes crushform_pictures)
# A baseline gets every help from the compiler that its author would give it.
crushform_source_options(FILES lattice_pass.cpp node_beam.cpp vertex_push.cpp OPTIONS -O3 -ffast-math)
