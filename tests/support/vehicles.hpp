#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>

namespace crushform::test {

/// The folder of real vehicles by other people, or an empty path if `CRUSHFORM_VEHICLES` is not set.
inline std::filesystem::path vehicles_folder() {
    const char* folder = std::getenv("CRUSHFORM_VEHICLES");
    return folder != nullptr ? folder : "";
}

} // namespace crushform::test

#define SKIP_WITHOUT_VEHICLES()                                                                                        \
    if (crushform::test::vehicles_folder().empty()) {                                                                  \
        GTEST_SKIP() << "CRUSHFORM_VEHICLES is not set";                                                               \
    }
