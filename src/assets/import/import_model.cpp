#include "assets/gltf/scene.hpp"
#include "assets/import/job.hpp"
#include "assets/text.hpp"
#include "assets/text_encoding.hpp"

#include <crushform/assets.hpp>

namespace crushform::assets {
namespace {

/// Goes by the content, since a download's name often lies.
void read_model(ImportJob& job, std::span<const std::byte> file) {
    const std::string start = decode_text(file.first(std::min<std::size_t>(file.size(), 65536)));
    const std::size_t first = start.find_first_not_of(" \t\n");
    if (first == std::string::npos) {
        throw Refusal{"is empty; export or copy it again"};
    }
    if (is_lfs_pointer(file)) {
        throw Refusal{std::string{lfs_cause}};
    }
    if (as_text(file).starts_with("glTF") || start[first] == '{') {
        read_gltf(job, file);
    } else {
        throw Refusal{"is not a model that can be read; name a glTF or GLB file"};
    }
}

} // namespace
} // namespace crushform::assets

namespace crushform {

Result<ImportedModel> import_model(const std::filesystem::path& path) try {
    const auto file = read_file(path);
    if (!file) {
        return file.error();
    }
    assets::ImportJob job{path};
    assets::read_model(job, *file);
    return std::move(job).finish();
} catch (const assets::Refusal& refusal) {
    return assets::file_error(path, refusal.what());
} catch (const std::bad_alloc&) {
    return assets::file_error(path, "is damaged or does not fit in memory; export it again, or make it smaller");
} catch (const std::exception& failure) {
    return assets::file_error(path, std::string{"cannot be read ("} + failure.what() + "); export it again");
}

} // namespace crushform
