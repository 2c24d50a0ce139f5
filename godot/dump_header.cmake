# Has Godot write gdextension_interface.h into the working directory.
if("$ENV{GODOT}" STREQUAL "")
    message(FATAL_ERROR "The add-on is built against Godot's own header; set GODOT to the path of Godot 4.6 or later")
endif()
execute_process(COMMAND $ENV{GODOT} --headless --quiet --dump-gdextension-interface TIMEOUT 120 RESULT_VARIABLE result)
if(NOT EXISTS gdextension_interface.h)
    message(FATAL_ERROR "GODOT names \"$ENV{GODOT}\", which wrote no header (${result}); it must be Godot's editor")
endif()
