# Runs during an install. Copies into `folder` the shared libraries that `programs` and `modules` need, less the system's.
set(CMAKE_GET_RUNTIME_DEPENDENCIES_PLATFORM linux+elf)
if(POLICY CMP0207)
    cmake_policy(SET CMP0207 NEW)
endif()

function(crushform_find_libraries)
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} MODULES ${modules} ${ARGN}
        RESOLVED_DEPENDENCIES_VAR libraries CONFLICTING_DEPENDENCIES_PREFIX conflicting
        POST_EXCLUDE_REGEXES "^(/usr)?/lib(64)?/")
    set(libraries ${libraries} ${ARGN} PARENT_SCOPE)
endfunction()

crushform_find_libraries()
# These are opened by name as the program runs: SDL 3 by an SDL 2 that is only a layer over it, and EGL by libepoxy.
set(opened "")
foreach(library IN LISTS libraries)
    if(library MATCHES "^(.*)/lib(SDL2|epoxy)[^/]*$")
        file(GLOB found ${CMAKE_MATCH_1}/libSDL3.so.0 ${CMAKE_MATCH_1}/libEGL.so.1)
        list(APPEND opened ${found})
    endif()
endforeach()
if(opened)
    list(REMOVE_DUPLICATES opened)
    crushform_find_libraries(${opened})
endif()
if(libraries)
    file(INSTALL ${libraries} DESTINATION ${CMAKE_INSTALL_PREFIX}/${folder} TYPE SHARED_LIBRARY FOLLOW_SYMLINK_CHAIN)
endif()
