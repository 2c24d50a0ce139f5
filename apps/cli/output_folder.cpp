#include "cli/output_folder.hpp"

#include "assets/text.hpp"

#include <crushform/assets.hpp>

#include <random>

namespace crushform::cli {
namespace {

namespace fs = std::filesystem;

Error cannot_write(const fs::path& path, const std::error_code& code) {
    return assets::file_error(path, "cannot be written: " + code.message() + "; give --out another folder");
}

Status replace_through(const fs::path& drafts, const fs::path& folder, const Outputs& outputs) {
    std::error_code code;
    for (const auto& [name, bytes] : outputs) {
        if (fs::is_directory(folder / name, code)) {
            return assets::file_error(folder / name,
                                      "is a folder, where a result goes; move it, or give --out another folder");
        }
        if (Status written = write_file(drafts / name, bytes); !written) {
            return written;
        }
    }
    for (const auto& [name, bytes] : outputs) {
        if (fs::rename(drafts / name, folder / name, code); code) {
            return cannot_write(folder / name, code);
        }
    }
    return {};
}

} // namespace

Status check_output_folder(const fs::path& folder) {
    std::error_code code;
    fs::path nearest = folder;
    while (!fs::exists(nearest, code) && nearest.has_relative_path()) {
        nearest = nearest.parent_path();
    }
    if (!nearest.empty() && !fs::is_directory(nearest, code)) {
        return assets::file_error(nearest, "is a file, not a folder; give --out another folder");
    }
    return {};
}

Status write_outputs(const fs::path& folder, const Outputs& outputs) {
    const fs::path drafts = folder / (".crushform-" + std::to_string(std::random_device{}()));
    std::error_code code;
    if (fs::create_directories(drafts, code); code) {
        return cannot_write(folder, code);
    }
    Status status = replace_through(drafts, folder, outputs);
    fs::remove_all(drafts, code);
    return status;
}

} // namespace crushform::cli
