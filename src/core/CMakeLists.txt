find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(zstd REQUIRED)

crushform_library(core)
include(settings/declarations.cmake)
# Highway includes this file once for each instruction set.
set_property(SOURCE kernel/kernel.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(crushform_core
    PUBLIC glm::glm-header-only
    PRIVATE hwy::hwy zstd::libzstd)

# A fused multiply-add rounds once where a multiply and an add round twice, so contraction would make
# the lattice depend on the processor. Without errno, a square root is one exactly rounded instruction.
if(MSVC)
    target_compile_options(crushform_core PRIVATE /fp:precise /GR-)
else()
    target_compile_options(crushform_core PRIVATE -ffp-contract=off -fno-math-errno -fno-exceptions -fno-rtti)
endif()
