crushform_test(network crushform::core)
# The guards are tried with packets that no Client would send, so those tests use the library's own writers.
target_include_directories(test_network PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)

if(CRUSHFORM_FUZZ)
    add_executable(fuzz_packets packet_fuzzer.cpp)
    crushform_configure(fuzz_packets)
    target_include_directories(fuzz_packets PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(fuzz_packets PRIVATE crushform::core GTest::gtest)
    target_link_options(fuzz_packets PRIVATE -fsanitize=fuzzer)
endif()
