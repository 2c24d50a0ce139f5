#pragma once

#include <crushform/math.hpp>

#include <imgui.h>

#include <optional>
#include <string_view>

namespace crushform::sandbox {

/// Draws over the picture and under the panels, in the space of one thing. Nothing in the scene hides it.
class Sketch {
public:
    Sketch(const Mat4& view_projection, const Vec3& camera, const Pose& pose);

    /// Whether a face at that point shows its front.
    [[nodiscard]] bool faces_camera(const Vec3& point, const Vec3& normal) const;

    void line(const Vec3& from, const Vec3& to, ImU32 color, float width_px = 1.0F) const;
    void arrow(const Vec3& from, const Vec3& to, ImU32 color) const;
    void box(const Bounds& bounds, ImU32 color) const;
    void dot(const Vec3& point, ImU32 color) const;
    /// The outline of a sphere.
    void ball(const Vec3& center, float radius_m, ImU32 color) const;
    void caption(const Vec3& point, std::string_view words, ImU32 color) const;

private:
    [[nodiscard]] std::optional<ImVec2> project(const Vec3& point) const;

    Mat4 to_clip_;
    Vec3 camera_;
    ImDrawList* list_;
};

} // namespace crushform::sandbox
