# Each example is a test too: it checks its own outcome, and exits with a failure if that is wrong.
function(crushform_example name)
    add_executable(example_${name} ${name}.cpp)
    crushform_configure(example_${name})
    target_link_libraries(example_${name} PRIVATE ${ARGN})
    add_test(NAME Example.${name} COMMAND example_${name})
endfunction()

crushform_example(own_arrays crushform::core)
if(crushform_builds_all)
    crushform_example(jolt_vehicle crushform::jolt crushform::assets crushform_scenes)
    add_dependencies(example_jolt_vehicle crushform_sedan)
    set_tests_properties(Example.jolt_vehicle PROPERTIES WORKING_DIRECTORY ${PROJECT_BINARY_DIR}/share/crushform)
endif()
