#pragma once

#include <crushform/damage.hpp>
#include <crushform/result.hpp>

#include <variant>

/// The bytes of the stream. A value acts on a body only after it has been through them, so the machine that made it
/// and every machine that replays it start from the same numbers.
namespace crushform::detail {

struct Hit {
    /// Its direction and its striker's axis are unit vectors at right angles.
    Impact impact;
    /// The body's cap on crush when it was hit.
    std::optional<float> max_crush_m;
};

using ChangeValue = std::variant<Hit, Repair>;

/// Whether the impact is finite and has a direction.
bool is_usable(const Impact& impact);

/// The impact must be usable.
Change encode_hit(const Impact& impact, std::optional<float> max_crush_m);
Change encode_repair(const Repair& repair);

Result<ChangeValue> decode(const Change& change);

} // namespace crushform::detail
