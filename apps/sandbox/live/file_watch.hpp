#pragma once

#include <filesystem>
#include <vector>

namespace crushform::sandbox {

/// Notices that files have changed. It goes by their paths, so it follows an editor that saves by renaming.
class FileWatch {
public:
    /// How often to call `poll`.
    static constexpr float interval_s = 0.2F;

    FileWatch() = default;
    /// Empty paths are left out.
    explicit FileWatch(std::vector<std::filesystem::path> paths);

    /// True once for each change, when two polls in a row have seen the same: a file may be caught half written.
    bool poll();

private:
    struct Stamp {
        std::filesystem::file_time_type written;
        std::uintmax_t size = 0;
        /// Of a small file's bytes, since some file systems keep time only to the second.
        std::size_t hash = 0;

        bool operator==(const Stamp&) const = default;
    };

    [[nodiscard]] std::vector<Stamp> look() const;

    std::vector<std::filesystem::path> paths_;
    std::vector<Stamp> reported_;
    std::vector<Stamp> seen_;
};

} // namespace crushform::sandbox
