#include "rigging/silhouette.hpp"

#include <algorithm>
#include <cmath>

namespace crushform::rigging {
namespace {

/// The area, in slices × meters, under a string drawn taut over the roof line from `first` to `last`.
float taut_area(const Silhouette& silhouette, int first, int last) {
    std::vector<Vec2> string;
    for (int slice = first; slice <= last; ++slice) {
        const Vec2 next{static_cast<float>(slice), silhouette.top(slice)};
        while (string.size() >= 2) {
            const Vec2 a = string.back() - string[string.size() - 2];
            const Vec2 b = next - string.back();
            if (a.x * b.y < a.y * b.x) {
                break;
            }
            string.pop_back();
        }
        string.push_back(next);
    }
    float area = 0.0F;
    for (std::size_t i = 1; i < string.size(); ++i) {
        area += 0.5F * (string[i].x - string[i - 1].x) * (string[i].y + string[i - 1].y);
    }
    return area;
}

} // namespace

Silhouette::Silhouette(const Teardown& teardown, const Group& group, float least_reach)
    : bounds_(teardown.bounds(group)) {
    if (step() <= 0.0F) {
        return;
    }
    const auto place = [&](float along) { return (along - bounds_.min.z) / step() - 0.5F; };
    const auto cross_edge = [&](const Vec3& a, const Vec3& b) {
        const int last = std::min(static_cast<int>(std::floor(place(b.z))), slices - 1);
        for (int index = std::max(static_cast<int>(std::ceil(place(a.z))), 0); index <= last; ++index) {
            const Vec3 point = glm::mix(a, b, glm::clamp((z(index) - a.z) / (b.z - a.z), 0.0F, 1.0F));
            if (std::abs(point.x) >= least_reach) {
                slices_[index].include(point);
            }
        }
    };
    for (const int shell : group) {
        teardown.for_each_triangle(teardown.shells[shell], [&](const Triangle& triangle) {
            for (int corner = 0; corner < 3; ++corner) {
                const Vec3& a = triangle[corner];
                const Vec3& b = triangle[(corner + 1) % 3];
                if (a.z != b.z) {
                    cross_edge(a.z < b.z ? a : b, a.z < b.z ? b : a);
                }
            }
        });
    }
}

Cabin find_cabin(const Silhouette& silhouette) {
    constexpr int last = Silhouette::slices - 1;
    constexpr int shortest_end = Silhouette::slices / 10;
    constexpr int usual_end = Silhouette::slices / 4;
    constexpr int longest_end = Silhouette::slices * 42 / 100;
    const Bounds& bounds = silhouette.bounds();
    // Decides where the roof line has no corner, as on a van.
    const float pull = 0.002F * bounds.size().y;

    int best_rear = usual_end;
    int best_front = usual_end;
    float least = std::numeric_limits<float>::max();
    for (int rear = shortest_end; rear <= longest_end; ++rear) {
        for (int front = shortest_end; front <= longest_end; ++front) {
            const float cost = taut_area(silhouette, 0, rear) + taut_area(silhouette, rear, last - front) +
                               taut_area(silhouette, last - front, last) +
                               pull * static_cast<float>(std::abs(rear - usual_end) + std::abs(front - usual_end));
            if (cost < least) {
                least = cost;
                best_rear = rear;
                best_front = front;
            }
        }
    }
    const float belt = std::min(silhouette.top(best_rear), silhouette.top(last - best_front));
    return {silhouette.z(last - best_front), silhouette.z(best_rear),
            std::clamp(belt, glm::mix(bounds.min.y, bounds.max.y, 0.45F), glm::mix(bounds.min.y, bounds.max.y, 0.7F))};
}

} // namespace crushform::rigging
