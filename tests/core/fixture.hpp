#pragma once

#include <algorithm>
#include <cstddef>
#include <fstream>
#include <string>
#include <vector>

namespace crushform::test {

/// A file that an earlier version wrote. None may ever change.
inline std::vector<std::byte> read_fixture(const std::string& name) {
    std::ifstream file{CRUSHFORM_SOURCE_DIR "/tests/core/fixtures/" + name, std::ios::binary};
    const std::vector<char> letters{std::istreambuf_iterator<char>{file}, {}};
    std::vector<std::byte> bytes(letters.size());
    std::ranges::transform(letters, bytes.begin(), [](char letter) { return static_cast<std::byte>(letter); });
    return bytes;
}

} // namespace crushform::test
