#include "hard_stop.hpp"

#include <algorithm>

namespace crushform::godot {
namespace {

constexpr int sweeps = 16;
/// Contacts whose normals have a greater cosine are on one face.
constexpr float same_face = 0.9F;
/// Weight and tires press a body on with up to this acceleration. Friction needs that force; crush must not count it.
constexpr float pressing_mps2 = 15.0F;

/// A mover, and how the impulses so far have changed its velocity.
struct Pushed {
    const Mover* mover;
    Vec3 center;
    Vec3 linear{0.0F};
    Vec3 angular{0.0F};

    Pushed(const Mover& body, float dt_s) : mover(&body), center(body.center - body.velocity_mps * dt_s) {}

    [[nodiscard]] Vec3 change_at(const Vec3& point) const { return linear + glm::cross(angular, point - center); }
    [[nodiscard]] Vec3 final_velocity(const Vec3& point) const {
        return mover->velocity_mps + glm::cross(mover->spin_radps, point - center);
    }
    [[nodiscard]] float mobility(const Vec3& point, const Vec3& direction) const {
        const Vec3 lever = glm::cross(point - center, direction);
        return mover->inverse_mass + glm::dot(lever, mover->inverse_inertia * lever);
    }
    void push(const Vec3& point, const Vec3& impulse_ns) {
        linear += mover->inverse_mass * impulse_ns;
        angular += mover->inverse_inertia * glm::cross(point - center, impulse_ns);
    }
};

struct Point {
    std::size_t stop;
    Vec3 place;
    Vec3 on_other;
    Vec3 normal;
    Vec3 before_mps;
    float normal_ns = 0.0F;
    Vec3 friction_ns{0.0F};
};

Vec3 along_face(const Vec3& vector, const Vec3& normal) {
    return vector - normal * glm::dot(vector, normal);
}

void relax(Point& point, Pushed& vehicle, Pushed& other) {
    const auto velocity = [&] {
        return point.before_mps + vehicle.change_at(point.place) - other.change_at(point.place);
    };
    const auto mass_kg = [&](const Vec3& direction) {
        return 1.0F / (vehicle.mobility(point.place, direction) + other.mobility(point.place, direction) + 1e-12F);
    };
    const auto push = [&](const Vec3& impulse_ns) {
        vehicle.push(point.place, impulse_ns);
        other.push(point.place, -impulse_ns);
    };
    const float normal_ns =
        std::max(point.normal_ns - glm::dot(velocity(), point.normal) * mass_kg(point.normal), 0.0F);
    push(point.normal * (normal_ns - point.normal_ns));
    point.normal_ns = normal_ns;

    const Vec3 slip = along_face(velocity(), point.normal);
    Vec3 friction_ns = point.friction_ns - slip * mass_kg(slip / (glm::length(slip) + 1e-9F));
    friction_ns *= std::min(other.mover->friction * normal_ns / (glm::length(friction_ns) + 1e-9F), 1.0F);
    push(friction_ns - point.friction_ns);
    point.friction_ns = friction_ns;
}

/// The impulses are those of a full stop, of which the engine may have made only a part.
void account(Stop& stop, std::span<const Point> points, const Pushed& vehicle, const Pushed& other, float dt_s) {
    float normal_ns = 0.0F;
    Vec3 friction_ns{0.0F};
    Vec3 before{0.0F};
    Vec3 after{0.0F};
    Vec3 normal{0.0F};
    float closing_mps = 0.0F;
    float left_mps = 0.0F;
    for (const Point& point : points) {
        const Vec3 now = vehicle.final_velocity(point.place) - other.final_velocity(point.place);
        normal_ns += point.normal_ns;
        friction_ns += point.friction_ns;
        before += point.before_mps * point.normal_ns;
        after += now * point.normal_ns;
        normal += point.normal * point.normal_ns;
        closing_mps -= glm::dot(point.before_mps, point.normal) * point.normal_ns;
        left_mps -= glm::dot(now, point.normal) * point.normal_ns;
        stop.touched.push_back(point.place);
    }
    stop.foremost = std::ranges::max(points, {}, &Point::normal_ns).on_other;
    if (normal_ns <= 0) {
        stop.speed_mps = glm::length(points[0].before_mps);
        return;
    }
    closing_mps = std::max(closing_mps / normal_ns, 1e-6F);
    const float pressed = std::min(pressing_mps2 * dt_s / closing_mps, 1.0F);
    const float left = pressed < 1 ? std::clamp(left_mps / normal_ns / closing_mps, 0.0F, 1.0F) : 0.0F;
    stop.normal = glm::normalize(normal);
    stop.speed_mps = glm::length(before) / normal_ns;
    stop.slide_mps = -along_face(before + after, stop.normal) / (2 * normal_ns);
    stop.crush_j = normal_ns * closing_mps / 2 * (1 - left * left) * (1 - pressed * pressed);
    stop.friction_j = std::max(glm::dot(friction_ns, stop.slide_mps), 0.0F) * (1 - left);
}

} // namespace

std::vector<Stop> find_stops(const Mover& vehicle, std::span<const Mover> others, float dt_s) {
    Pushed own{vehicle, dt_s};
    std::vector<Pushed> pushed;
    std::vector<Stop> stops;
    std::vector<Point> points;
    for (int other = 0; other < std::ssize(others); ++other) {
        pushed.emplace_back(others[other], dt_s);
        const std::vector<Vec3>& contacts = others[other].contacts;
        for (std::size_t at = 0; at + 3 < contacts.size(); at += 4) {
            const Vec3& normal = contacts[at + 2];
            const auto index = static_cast<std::size_t>(
                std::ranges::find_if(stops,
                                     [&](const Stop& stop) {
                                         return stop.other == other && glm::dot(stop.normal, normal) > same_face;
                                     }) -
                stops.begin());
            if (index == stops.size()) {
                stops.push_back({.other = other, .normal = normal});
            }
            points.push_back({index, contacts[at], contacts[at + 1], normal, contacts[at + 3]});
        }
    }
    std::ranges::stable_sort(points, {}, &Point::stop);
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        for (Point& point : points) {
            relax(point, own, pushed[stops[point.stop].other]);
        }
    }
    for (std::size_t i = 0; i < stops.size(); ++i) {
        account(stops[i], std::ranges::equal_range(points, i, {}, &Point::stop), own, pushed[stops[i].other], dt_s);
    }
    return stops;
}

} // namespace crushform::godot
