crushform_library(core)
include(settings/declarations.cmake)
# Highway includes this file once for each instruction set.
set_property(SOURCE kernel/kernel.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(crushform_core
    PUBLIC ${crushform_glm_target}
    PRIVATE ${crushform_highway_target} ${crushform_zstd_target})

# A fused multiply-add rounds once where a multiply and an add round twice, so contraction would make
# the lattice depend on the processor. Without errno, a square root is one exactly rounded instruction.
if(MSVC)
    target_compile_options(crushform_core PRIVATE /fp:precise /GR-)
else()
    target_compile_options(crushform_core PRIVATE -ffp-contract=off -fno-math-errno -fno-exceptions -fno-rtti)
endif()
