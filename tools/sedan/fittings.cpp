#include "outlines.hpp"
#include "plate.hpp"
#include "sections.hpp"
#include "shape.hpp"
#include "sheet.hpp"

#include <cmath>

namespace sedan {
namespace {

constexpr Vec3 up{0.0F, 1.0F, 0.0F};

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
    Sheet sheet{housing, {center - 0.16F, center + 0.16F}, Vec3{0.027F}, cap};
    sheet.cut(cap, base, [=](const Vec3& p) { return local(p).z + 0.01F; });
    sheet.cut(base, {Part::mirror, Finish::chrome, 0.004F}, [=](const Vec3& p) { return local(p).z + 0.0192F; });
    sheet.cut(cap, base, [=](const Vec3& p) { return local(p).y + 0.025F; });
    sheet.add_as_skin(assembly);
    assembly.add_both(Part::mirror, Finish::plastic,
                      block({0.12F, 0.028F, 0.06F}, 0.012F).placed({0.86F, 0.975F, 0.585F}, 0.35F, {0, 0, 1}));
}

void add_handles(Assembly& assembly) {
    const auto handle = [](float y, float z) {
        return tube(8, 6, {0.008F, 0.015F}, {1, 0, 0}, [=](float along) {
            const float end = 2.0F * along - 1.0F;
            const float reach = 0.105F * end * (1.25F - 0.25F * end * end);
            return on_flank(y - 0.04F * reach, z + reach) + Vec3{0.022F - 0.03F * end * end * end * end, 0.0F, 0.0F};
        });
    };
    assembly.add_both(Part::door_front, Finish::chrome, handle(0.822F, 0.0F));
    assembly.add_both(Part::door_rear, Finish::chrome, handle(0.865F, -0.98F));
}

/// A level bar across an opening in the nose. The opening must reach x = `middle` at that height.
Surface slat(const Field& opening, float middle, float y) {
    const auto end = [&](float x) {
        return crossing([&](const Vec3& p) { return opening(on_nose(p.x, y)) - 0.003F; }, {middle, y, 0}, {x, y, 0}).x;
    };
    const float from = middle == 0.0F ? 0.0F : end(0.55F);
    const float to = end(middle == 0.0F ? 0.56F : 0.84F);
    return patch(2, static_cast<int>(std::ceil((to - from) / 0.055F)), [&](float across, float along) {
        const float side = 1.0F - 2.0F * across;
        const Vec3 point = on_nose(glm::mix(from, to, along), y);
        return point + Vec3{0.0F, 0.008F * side, 0.0F} -
               glm::normalize(gradient(body, point)) * (0.005F + 0.015F * side * side);
    });
}

void add_grille(Assembly& assembly) {
    for (const float y : {0.485F, 0.525F, 0.565F, 0.605F, 0.645F}) {
        assembly.add_both(Part::bumper_front, Finish::steel, slat(outline::grille, 0.0F, y));
    }
    assembly.add_both(Part::bumper_front, Finish::gloss_black, slat(outline::intake, 0.0F, 0.305F));
    assembly.add_both(Part::bumper_front, Finish::gloss_black, slat(outline::corner_vent, 0.7F, 0.335F));
    assembly.add_both(Part::bumper_front, Finish::chrome, slat(outline::corner_vent, 0.7F, 0.39F));
    const auto badge = [](const Vec3& center, float radius) {
        return tube(6, 4, {0.004F, radius * 0.2F}, {0, 0, 1}, [=](float along) {
            return center + Vec3{1.3F * std::sin(2.0F * pi * along), std::cos(2.0F * pi * along), 0.0F} * radius;
        });
    };
    assembly.add(Part::bumper_front, Finish::chrome, badge(on_nose(0.0F, 0.585F), 0.04F));
    assembly.add(Part::trunk, Finish::chrome, badge(on_tail(0.0F, 1.025F), 0.022F));
}

void add_plates(Assembly& assembly) {
    const auto plate = [](Vec3 (*on_end)(float, float), float side, float y, float proud) {
        return patch(12, 2, [&](float u, float v) {
            const Vec2 at = Vec2{u - 0.5F, v - 0.5F} * plate_size;
            return on_end(side * at.x, y + at.y) + Vec3{0.0F, 0.0F, side * proud};
        });
    };
    assembly.add(Part::bumper_front, Finish::plate, plate(on_nose, 1.0F, front_plate_y, 0.012F));
    assembly.add(Part::trunk, Finish::plate, plate(on_tail, -1.0F, rear_plate_y, 0.002F));
}

void add_reflectors(Assembly& assembly) {
    assembly.add_both(Part::bumper_rear, Finish::reflector, tube(4, 4, {0.013F, 0.006F}, up, [](float along) {
                          return on_tail(0.52F + 0.2F * along, 0.515F);
                      }));
}

void add_wipers(Assembly& assembly) {
    for (const float root : {0.52F, -0.03F}) {
        assembly.add(Part::body, Finish::plastic, tube(8, 4, {0.007F, 0.008F}, up, [=](float along) {
                         const float x = root - 0.5F * along;
                         return on_top(x, 1.03F - 0.26F * x * x - 0.075F * along * (2.0F - along)) +
                                up * 0.012F * along;
                     }));
    }
}

void add_antenna(Assembly& assembly) {
    assembly.add_both(Part::body, Finish::paint, patch(5, 3, [](float along, float rise) {
                          const float girth = std::sin(pi * (0.02F + 0.96F * along * along));
                          const float drop = 1.0F - rise * rise;
                          return on_top(0.026F * girth * drop, -0.84F - 0.18F * along) +
                                 up * (0.045F * girth * rise - 0.002F);
                      }));
}

void add_exhausts(Assembly& assembly) {
    const Surface tip = lathe({{-0.06F, 0.036F}, {0.05F, 0.038F}, {0.05F, 0.031F}, {0.035F, 0.031F}}, 12);
    const Surface soot = lathe({{0.04F, 0.032F}, {0.04F, 0.0F}}, 12);
    for (const Vec3 position : {Vec3{0.58F, 0.375F, -2.215F}, Vec3{0.495F, 0.375F, -2.232F}}) {
        assembly.add_both(Part::bumper_rear, Finish::chrome, tip.placed(position, pi / 2.0F, up));
        assembly.add_both(Part::bumper_rear, Finish::plastic, soot.placed(position, pi / 2.0F, up));
    }
}

} // namespace

void add_fittings(Assembly& assembly) {
    add_mirrors(assembly);
    add_handles(assembly);
    add_grille(assembly);
    add_plates(assembly);
    add_reflectors(assembly);
    add_wipers(assembly);
    add_antenna(assembly);
    add_exhausts(assembly);
}

} // namespace sedan
