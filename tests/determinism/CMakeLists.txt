crushform_test(determinism crushform::core)
if(NOT MSVC)
    # The test makes its own blows, which must be the same bits on every processor too.
    target_compile_options(test_determinism PRIVATE -ffp-contract=off)
endif()
