find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(core)
if(NOT CRUSHFORM_CORE_ONLY)
    foreach(subject settings assets rigging sedan jolt gl scenes cli)
        add_subdirectory(${subject})
    endforeach()
endif()
