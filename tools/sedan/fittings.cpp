#include "sections.hpp"
#include "shape.hpp"
#include "sheet.hpp"

#include <cmath>

namespace sedan {
namespace {

constexpr Vec3 up{0.0F, 1.0F, 0.0F};

Vec3 on_flank(float y, float z) {
    return crossing(body, {0.0F, y, z}, {1.0F, y, z});
}

void add_mirrors(Assembly& assembly) {
    constexpr Vec3 center{0.945F, 1.035F, 0.545F};
    // Swept back toward its tip, and flat behind.
    const auto local = [=](const Vec3& point) {
        const Vec3 offset = point - center;
        return Vec3{offset.x, offset.y - 0.08F * offset.x, offset.z + 0.28F * offset.x};
    };
    const Field housing = [=](const Vec3& point) {
        const Vec3 p = local(point);
        const Vec3 scaled = glm::abs(p) / Vec3{0.105F, 0.062F - 0.08F * p.x, 0.075F};
        const float face = std::cbrt(scaled.x * scaled.x * scaled.x + scaled.y * scaled.y * scaled.y);
        return smooth_max((std::hypot(face, scaled.z) - 1.0F) * 0.07F, -p.z - 0.02F, 0.015F);
    };
    constexpr Zone cap{Part::mirror};
    constexpr Zone base{Part::mirror, Finish::plastic};
    Sheet sheet{housing, {center - 0.16F, center + 0.16F}, Vec3{0.02F}, cap};
    sheet.cut(cap, base, [=](const Vec3& p) { return local(p).z + 0.01F; });
    sheet.cut(base, {Part::mirror, Finish::chrome, 0.004F}, [=](const Vec3& p) { return local(p).z + 0.0192F; });
    sheet.cut(cap, base, [=](const Vec3& p) { return local(p).y + 0.025F; });
    sheet.add_as_skin(assembly);
    assembly.add_both(Part::mirror, Finish::plastic,
                      block({0.12F, 0.028F, 0.06F}, 0.012F).placed({0.86F, 0.975F, 0.585F}, 0.35F, {0, 0, 1}));
}

void add_handles(Assembly& assembly) {
    const Surface handle = block({0.03F, 0.028F, 0.19F}, 0.012F);
    const Vec3 proud{0.012F, 0.0F, 0.0F};
    assembly.add_both(Part::door_front, Finish::chrome, handle.placed(on_flank(0.825F, 0.0F) + proud, 0.04F));
    assembly.add_both(Part::door_rear, Finish::chrome, handle.placed(on_flank(0.868F, -1.02F) + proud, 0.04F));
}

void add_plates(Assembly& assembly) {
    const auto plate = [](const Field& end, float side, float y, float proud) {
        return patch(8, 2, [&](float u, float v) {
            const Vec3 inside{side * (u - 0.5F) * 0.42F, y + (v - 0.5F) * 0.1F, 0.0F};
            return crossing(end, inside, inside + Vec3{0.0F, 0.0F, side * 3.0F}) + Vec3{0.0F, 0.0F, side * proud};
        });
    };
    assembly.add(Part::bumper_front, Finish::plate, plate(nose, 1.0F, 0.41F, 0.005F));
    assembly.add(Part::trunk, Finish::plate, plate(tail, -1.0F, 0.835F, 0.005F));
}

void add_exhausts(Assembly& assembly) {
    const Surface tip = lathe({{-0.06F, 0.036F}, {0.05F, 0.038F}, {0.05F, 0.031F}, {0.035F, 0.031F}}, 14);
    const Surface soot = lathe({{0.04F, 0.032F}, {0.04F, 0.0F}}, 14);
    for (const Vec3 position : {Vec3{0.56F, 0.355F, -2.215F}, Vec3{0.475F, 0.355F, -2.23F}}) {
        assembly.add_both(Part::bumper_rear, Finish::chrome, tip.placed(position, pi / 2.0F, up));
        assembly.add_both(Part::bumper_rear, Finish::plastic, soot.placed(position, pi / 2.0F, up));
    }
}

} // namespace

void add_fittings(Assembly& assembly) {
    add_mirrors(assembly);
    add_handles(assembly);
    add_plates(assembly);
    add_exhausts(assembly);
}

} // namespace sedan
