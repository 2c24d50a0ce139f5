#include "core/saving/damage_file.hpp"

#include "core/math/quantize.hpp"
#include "core/saving/lattice_codec.hpp"

#include <cstdio>

namespace crushform::detail {
namespace {

constexpr Format format{"CFDM", 1, "damage file"};
/// A lattice within this fraction of another's size can take its damage.
constexpr float resampling_tolerance = 0.15F;

struct SavedRig {
    LatticeDef lattice;
    std::string name;
};

Bytes write_saved_rig(const RigDef& rig) {
    Bytes bytes;
    auto writer = append_to(bytes);
    for (const int count : {rig.lattice.across, rig.lattice.up, rig.lattice.along}) {
        writer.put(static_cast<std::uint16_t>(count));
    }
    for (const Vec3& corner : {rig.lattice.bounds.min, rig.lattice.bounds.max}) {
        for (int axis = 0; axis < 3; ++axis) {
            writer.put(quantize<std::int32_t>(corner[axis], position_unit_m));
        }
    }
    for (const char letter : rig.name) {
        writer.put(letter);
    }
    return bytes;
}

std::optional<SavedRig> read_saved_rig(const Chunk* chunk) {
    if (chunk == nullptr) {
        return std::nullopt;
    }
    ByteReader reader{chunk->bytes};
    SavedRig saved;
    LatticeDef& lattice = saved.lattice;
    for (int* count : {&lattice.across, &lattice.up, &lattice.along}) {
        *count = reader.get<std::uint16_t>();
    }
    for (Vec3* corner : {&lattice.bounds.min, &lattice.bounds.max}) {
        for (int axis = 0; axis < 3; ++axis) {
            (*corner)[axis] = static_cast<float>(reader.get<std::int32_t>()) * position_unit_m;
        }
    }
    saved.name.assign(reinterpret_cast<const char*>(reader.rest().data()), reader.rest().size());
    const glm::ivec3 counts{lattice.across, lattice.up, lattice.along};
    if (reader.overran() || glm::clamp(counts, glm::ivec3{2}, most_nodes) != counts) {
        return std::nullopt;
    }
    return saved;
}

bool is_same(const LatticeDef& first, const LatticeDef& second) {
    return first.along == second.along && first.up == second.up && first.across == second.across &&
           first.bounds.min == second.bounds.min && first.bounds.max == second.bounds.max;
}

bool is_near(const Bounds& saved, const Bounds& own) {
    const Vec3 shift = glm::abs(saved.min - own.min) + glm::abs(saved.max - own.max);
    return glm::all(glm::lessThanEqual(shift, own.size() * resampling_tolerance));
}

std::string describe(const std::string& name, const LatticeDef& lattice) {
    const Vec3 size = lattice.bounds.size();
    std::array<char, 96> text{};
    std::snprintf(text.data(), text.size(), "\" (%.2f x %.2f x %.2f m)", size.z, size.x, size.y);
    return '"' + name + text.data();
}

/// Fills an undamaged lattice. Returns whether the bytes were valid.
bool read_lattice(std::span<const std::byte> bytes, const LatticeDef& saved, const Rig& rig, Press& press,
                  Lattice& lattice) {
    if (is_same(saved, rig.def().lattice)) {
        return decompress_lattice(bytes, lattice) && press.is_sound(lattice);
    }
    const Grid saved_grid{saved};
    Lattice saved_lattice{std::pmr::get_default_resource()};
    saved_lattice.reset(saved_grid);
    if (!decompress_lattice(bytes, saved_lattice)) {
        return false;
    }
    const Grid& grid = lattice.grid();
    grid.for_each_node([&](const glm::ivec3& node) {
        lattice.set_displacement(grid.index(node), saved_lattice.sample(grid.rest(node)));
    });
    press.make_sound(lattice);
    return true;
}

} // namespace

Bytes write_damage(const Rig& rig, const Layers* layers, const Items& items, std::span<const Layers> pool,
                   DirtDetail detail) {
    std::vector<std::pair<std::string_view, Bytes>> contents{{"LATT", write_saved_rig(rig.def())}};
    if (layers != nullptr && layers->is_dented) {
        contents.emplace_back("DENT", compress_lattice(layers->dents));
    }
    if (layers != nullptr && !layers->scratches.empty()) {
        contents.emplace_back("SCRA", write_scratches(rig.tables().grid, layers->scratches));
    }
    if (layers != nullptr && !layers->dirt.empty()) {
        contents.emplace_back("DIRT", write_dirt(rig.tables().grid, layers->dirt, detail));
    }
    for (int i = 0; i < std::ssize(items.parts); ++i) {
        if (const Part& part = items.parts[i]; part.phase != Phase::attached) {
            const Lattice* dents = part.storage != no_storage ? pool[part.storage].lattice() : nullptr;
            contents.emplace_back(
                "PART", write_part(rig.def(), i, part, dents != nullptr ? compress_lattice(*dents) : Bytes{}));
        }
    }
    for (int i = 0; i < std::ssize(items.panes); ++i) {
        if (items.panes[i] != Pane{}) {
            contents.emplace_back("PANE", write_pane(rig.def(), i, items.panes[i]));
        }
    }
    for (int i = 0; i < std::ssize(items.lights); ++i) {
        if (items.lights[i] != Light{}) {
            contents.emplace_back("LAMP", write_light(rig.def(), i, items.lights[i]));
        }
    }
    for (int i = 0; i < std::ssize(items.wheels); ++i) {
        if (items.wheels[i].punctured || items.wheels[i].dirt != Vec4{0.0F}) {
            contents.emplace_back("TIRE", write_wheel(rig.def(), i, items.wheels[i]));
        }
    }
    std::vector<Chunk> chunks;
    chunks.reserve(contents.size());
    for (const auto& [tag, bytes] : contents) {
        chunks.push_back({tag, bytes});
    }
    return write_container(format, chunks);
}

Result<SavedDamage> read_damage(std::span<const std::byte> bytes, const Rig& rig, Press& press,
                                std::pmr::memory_resource* memory) {
    const auto chunks = read_container(format, bytes);
    if (!chunks) {
        return chunks.error();
    }
    const Error malformed{"the damage file does not hold a valid lattice; restore it from a copy"};
    const auto saved = read_saved_rig(find_chunk(*chunks, "LATT"));
    if (!saved) {
        return malformed;
    }
    const RigDef& own = rig.def();
    const bool exact = is_same(saved->lattice, own.lattice);
    if (!exact && (saved->name != own.name || !is_near(saved->lattice.bounds, own.lattice.bounds))) {
        return Error{"the damage was saved from " + describe(saved->name, saved->lattice) + ", not from " +
                     describe(own.name, own.lattice) + "; load it with the vehicle that it came from"};
    }
    SavedDamage damage{Layers{memory}, Items{memory}};
    damage.layers.reset(rig.tables().grid);
    damage.items.reset(own);
    const Chunk* dents = find_chunk(*chunks, "DENT");
    if (dents != nullptr && !read_lattice(dents->bytes, saved->lattice, rig, press, damage.layers.dents)) {
        return malformed;
    }
    damage.layers.is_dented = !damage.layers.dents.is_undamaged();
    if (!read_marks(*chunks, Grid{saved->lattice}, rig.tables(), damage.layers)) {
        return Error{"the damage file holds scratches or dirt that are not valid; restore it from a copy"};
    }
    const auto fallen = read_items(*chunks, own, damage.items);
    if (!fallen) {
        return fallen.error();
    }
    for (const FallenDents& part : *fallen) {
        Lattice& lattice = damage.fallen.emplace_back(part.part, Lattice{memory}).second;
        lattice.reset(rig.tables().grid);
        if (!read_lattice(part.bytes, saved->lattice, rig, press, lattice)) {
            return malformed;
        }
    }
    return damage;
}

} // namespace crushform::detail
