#include "core/settings/conflicts.hpp"

#include <crushform/atlas.hpp>

namespace crushform {
namespace {

constexpr int instance_floats = 36;

Conflict slot_too_large(const std::string& side, int slot, int atlas) {
    const std::string slot_key = "atlas.slot_" + side;
    const std::string atlas_key = "atlas." + side;
    return {{slot_key, atlas_key},
            "no slot fits the atlas: " + slot_key + " is " + std::to_string(slot) + " but " + atlas_key + " is " +
                std::to_string(atlas) + "; shrink the slot or enlarge the atlas"};
}

Conflict block_runs_over(const std::string& block, int offset, int floats) {
    const std::string key = "atlas." + block + "_data_offset";
    return {{key},
            "the " + block + " block (floats " + std::to_string(offset) + " to " + std::to_string(offset + floats - 1) +
                ") runs past the " + std::to_string(instance_floats) + " floats of instance data; set " + key + " to " +
                std::to_string(instance_floats - floats) + " or less"};
}

} // namespace

std::optional<Conflict> find_conflict(const SettingValues& values) {
    const AtlasSettings& atlas = values.atlas;
    if (atlas.slot_width > atlas.width) {
        return slot_too_large("width", atlas.slot_width, atlas.width);
    }
    if (atlas.slot_height > atlas.height) {
        return slot_too_large("height", atlas.slot_height, atlas.height);
    }
    constexpr int deform_floats = std::tuple_size_v<DeformData>;
    if (atlas.deform_data_offset + deform_floats > instance_floats) {
        return block_runs_over("deform", atlas.deform_data_offset, deform_floats);
    }
    return std::nullopt;
}

} // namespace crushform
