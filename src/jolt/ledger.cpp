#include "jolt/ledger.hpp"

#include "jolt/chassis.hpp"
#include "jolt/striker.hpp"

namespace crushform::jolt::detail {

Faces Faces::measure(World& world, const Patch& patch) {
    Faces faces;
    for (int side = 0; side < 2; ++side) {
        if (const Chassis* chassis = patch.movers[side]->chassis) {
            faces.impacts[side] = measure_impact(patch, side);
            faces.resistances[side] = world.resistance(chassis->id(), faces.impacts[side]);
        }
    }
    return faces;
}

Faces Faces::locate(const Patch& patch) {
    Faces faces;
    for (int side = 0; side < 2; ++side) {
        if (patch.movers[side]->chassis != nullptr) {
            faces.impacts[side] = locate_impact(patch, side);
        }
    }
    return faces;
}

void Ledger::record(const Patch& patch, const Faces& faces, const Outcome& outcome) {
    const float energy_j = outcome.losses.crush_j;
    for (int side = 0; side < 2; ++side) {
        const Chassis* chassis = patch.movers[side]->chassis;
        if (chassis == nullptr) {
            continue;
        }
        const Mover& other = *patch.movers[1 - side];
        Contact contact{.other = other.id.GetIndexAndSequenceNumber(),
                        .impact = faces.impacts[side],
                        .friction_j = outcome.losses.friction_j,
                        .speed_mps = outcome.speed_mps};
        contact.impact.energy_j = energy_j;
        if (other.chassis != nullptr) {
            contact.other_body = other.chassis->id();
            contact.impact.energy_j *=
                energy_share(faces.resistances[side], faces.resistances[1 - side], energy_j, outcome.depth_m);
            contact.friction_j /= 2;
        }
        world_.report_contacts(chassis->id(), {&contact, 1});
        if (outcome.impulse_ns != JPH::Vec3::sZero()) {
            const Vec3 impulse_ns = from_jolt(side == 0 ? -outcome.impulse_ns : outcome.impulse_ns);
            shoves_.push_back({chassis->id(), other.id, impulse_ns, outcome.start_s, outcome.end_s});
        }
    }
}

} // namespace crushform::jolt::detail
