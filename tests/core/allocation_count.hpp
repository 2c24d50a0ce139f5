#pragma once

#include <cstddef>

namespace crushform::test {

/// How often this thread has called the global `operator new`, which the default memory resource uses too.
std::size_t allocation_count();
/// What it has taken that way, less what it has given back.
std::ptrdiff_t allocated_bytes();

} // namespace crushform::test
