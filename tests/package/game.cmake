# Makes `scratch`, an empty folder outside the checkout, and builds a small game there.
cmake_minimum_required(VERSION 3.25)
execute_process(COMMAND mktemp -d -t "crushform package.XXXXXX" OUTPUT_VARIABLE scratch OUTPUT_STRIP_TRAILING_WHITESPACE
    COMMAND_ERROR_IS_FATAL ANY)

function(fail message)
    file(REMOVE_RECURSE ${scratch})
    message(FATAL_ERROR "${message}")
endfunction()

# Runs a command that must succeed, and sets `output`.
function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${scratch} RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
    if(NOT status EQUAL 0)
        fail("${ARGN}: ${status}\n${output}")
    endif()
    set(output "${output}" PARENT_SCOPE)
endfunction()

# Builds the project in examples/NAME, on a machine that seems to have only core's dependencies, and has it dent a car.
function(dent_a_car name)
    file(COPY ${SOURCE}/examples/${name}/ DESTINATION ${scratch}/game)
    file(COPY_FILE ${SOURCE}/examples/own_arrays.cpp ${scratch}/game/main.cpp)
    set(lacking assimp draco GTest Jolt meshoptimizer PkgConfig PNG)
    list(TRANSFORM lacking REPLACE ".+" "-DCMAKE_DISABLE_FIND_PACKAGE_\\0=ON")
    run(${CMAKE_COMMAND} -S game -B game/build -G ${GENERATOR} -DCMAKE_CXX_COMPILER=${COMPILER}
        -DCMAKE_CXX_COMPILER_LAUNCHER= ${lacking} ${ARGN})
    run(${CMAKE_COMMAND} --build game/build --parallel 1)
    run(${scratch}/game/build/game)
    if(NOT output MATCHES "made a dent [1-9][0-9] cm deep")
        fail("The game made no dent:\n${output}")
    endif()
endfunction()
