#pragma once

#include <crushform/math.hpp>

#include <imgui.h>

#include <span>
#include <string>
#include <string_view>

/// Dear ImGui reads `%` in its texts and `##` in its labels. A `string_view` here is shown as it is, so it may come
/// from a user's file. A `const char*` is one of our own literals.
namespace crushform::sandbox::ui {

inline constexpr ImU32 accent = IM_COL32(255, 184, 64, 255);
inline constexpr ImU32 danger = IM_COL32(255, 122, 110, 255);
inline constexpr ImU32 dim = IM_COL32(165, 171, 181, 255);
inline constexpr ImU32 plain = IM_COL32(240, 242, 245, 255);

/// Keeps the widgets of one row apart from those of the next.
class Scope {
public:
    explicit Scope(int index) { ImGui::PushID(index); }
    explicit Scope(std::string_view name) { ImGui::PushID(name.data(), name.data() + name.size()); }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { ImGui::PopID(); }
};

std::string fixed(float number, int decimals);

/// Wrapped. Nothing is shown for an empty one.
void text(std::string_view words, ImU32 color = plain);
/// For the item before.
void tip(std::string_view words);
bool section(const char* title, bool starts_open = false);
/// To the right of the item before, if it fits there.
bool next_button(const char* title);

/// Starts a row. The next item fills the rest of it.
void label(std::string_view words, std::string_view meaning = {}, ImU32 color = plain);

struct Range {
    float least = 0.0F;
    float most = 1.0F;
    bool whole = false;
};

/// `value` is in force from `dragged` on. What is typed counts only when it is `done`, and is not held to the range.
enum class Edit { none, dragged, done };
Edit number(float& value, const Range& range);
Edit vector(Vec3& value, const Range& range);
/// True when the typing has ended with a change.
bool words(std::string& value, const char* hint = "");
bool choice(int& index, std::span<const std::string_view> names);

/// Whole rows.
bool slider(const char* title, float& value, float least, float most, const char* format = "%.2f");
bool choice_row(const char* title, int& index, std::span<const std::string_view> names);
bool toggle(const char* title, bool& value, std::string_view meaning = {});
void figure(std::string_view title, std::string_view value);

/// Starts a table whose first column stretches, or all of them. End it with `ImGui::EndTable`.
bool table(const char* id, std::span<const std::string_view> headings, bool is_even = false);
void cell(std::string_view words, ImU32 color = plain);

} // namespace crushform::sandbox::ui
