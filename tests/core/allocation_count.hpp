#pragma once

#include <cstddef>

namespace crushform::test {

/// How often this thread has called the global `operator new`, which the default memory resource uses too.
std::size_t allocation_count();

} // namespace crushform::test
