# Compiles files into a target. The generated source defines, in NAMESPACE,
#     std::string_view embedded_file(std::string_view name);
# which gives the bytes of the file whose path under BASE is `name`, or nothing.
function(crushform_embed target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAMESPACE;BASE" "FILES")
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${target}_files.cpp)
    add_custom_command(OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DNAMESPACE=${arg_NAMESPACE} -DBASE=${arg_BASE}
            "-DFILES=${arg_FILES}" -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        DEPENDS ${arg_FILES} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        VERBATIM)
    target_sources(${target} PRIVATE ${output})
endfunction()

if(CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
    set(source "#include <string_view>\nnamespace ${NAMESPACE} {\n")
    string(APPEND source "std::string_view embedded_file(std::string_view name) {\n")
    foreach(path IN LISTS FILES)
        file(RELATIVE_PATH name ${BASE} ${path})
        file(SIZE ${path} size)
        file(READ ${path} bytes HEX)
        string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
        string(APPEND source "if (name == \"${name}\") { return {\"${bytes}\", ${size}}; }\n")
    endforeach()
    file(WRITE ${OUTPUT} "${source}return {};\n}\n}\n")
endif()
