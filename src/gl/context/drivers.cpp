#include "gl/context/drivers.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>

namespace crushform::gl {
namespace {

namespace fs = std::filesystem;

/// Sorted by name, which is the order of priority among vendor files. A missing folder is empty.
std::vector<fs::path> files_in(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::directory_iterator entry{folder, error}; !error && entry != fs::directory_iterator{};
         entry.increment(error)) {
        files.push_back(entry->path());
    }
    std::ranges::sort(files);
    return files;
}

bool is_file(const fs::path& path) {
    std::error_code error;
    return fs::is_regular_file(path, error);
}

/// Empty if the file names none.
fs::path library_named_by(const fs::path& vendor_file) {
    std::ostringstream text;
    text << std::ifstream{vendor_file}.rdbuf();
    std::istringstream strings{text.str()};
    for (std::string piece; std::getline(strings, piece, '"');) {
        if (piece == "library_path" && std::getline(strings, piece, '"') && std::getline(strings, piece, '"')) {
            const fs::path library{piece};
            return library.has_parent_path() ? vendor_file.parent_path() / library : library;
        }
    }
    return {};
}

fs::path system_copy_of(const fs::path& library, const DriverPlaces& places) {
    const bool has_gpu = std::ranges::any_of(files_in(places.device_folder), [](const fs::path& device) {
        return device.filename().string().starts_with("renderD");
    });
    for (const fs::path& folder : places.library_folders) {
        if (has_gpu && is_file(folder / library)) {
            return folder / library;
        }
    }
    return {};
}

} // namespace

std::vector<std::string> choose_drivers(const DriverPlaces& places) {
    std::vector<std::string> drivers;
    const auto add = [&](const fs::path& library) {
        if (!library.empty() && std::ranges::find(drivers, library.string()) == drivers.end()) {
            drivers.push_back(library.string());
        }
    };
    const fs::path fallback = is_file(places.fallback) ? places.fallback : fs::path{};
    for (const fs::path& folder : places.vendor_folders) {
        for (const fs::path& file : files_in(folder)) {
            const fs::path library = file.extension() == ".json" ? library_named_by(file) : fs::path{};
            add(library == fallback.filename() ? system_copy_of(library, places) : library);
        }
    }
    add(fallback);
    return drivers;
}

} // namespace crushform::gl
