#include "assets/rig_file/toml_editor.hpp"

#include "assets/text.hpp"

#include <algorithm>

namespace crushform::rig_file {
namespace {

const TomlValue* child_of(const TomlValue& parent, const TomlStep& step) {
    if (const auto* index = std::get_if<std::size_t>(&step)) {
        return parent.kind == TomlKind::array && *index < parent.items.size() ? &parent.items[*index] : nullptr;
    }
    return parent.find(std::get<std::string_view>(step));
}

std::string dotted_keys(std::span<const TomlStep> steps) {
    std::string text;
    for (const TomlStep& step : steps) {
        if (const auto* key = std::get_if<std::string_view>(&step)) {
            text.append(text.empty() ? "" : ".").append(*key);
        }
    }
    return text;
}

/// What follows the `#` of a line that is only a comment; otherwise nothing.
std::string_view remark_of(std::string_view line) {
    line = assets::trimmed(line);
    return line.starts_with('#') ? assets::trimmed(line.substr(1)) : std::string_view{};
}

bool opens_bracket(std::string_view line) {
    return assets::trimmed(line).starts_with('[');
}

} // namespace

TomlEditor::TomlEditor(std::span<const std::byte> bytes, std::string file) : text_(bytes), file_(std::move(file)) {
    parse();
}

void TomlEditor::parse() {
    auto parsed = parse_toml(text_.bytes(), file_);
    if (parsed) {
        root_ = std::move(*parsed);
    } else {
        status_ = parsed.error();
    }
}

const TomlValue* TomlEditor::find(const TomlPath& path) const {
    const TomlValue* value = &root_;
    for (const TomlStep& step : path) {
        value = value != nullptr ? child_of(*value, step) : nullptr;
    }
    return value;
}

char TomlEditor::first_letter(const TomlValue& value) const {
    return text_.line(value.begin.line).at(value.begin.column - 1);
}

TomlEditor::Style TomlEditor::style_of(const TomlValue& table) const {
    if (&table == &root_) {
        return Style::root;
    }
    if (first_letter(table) != '[') {
        return first_letter(table) == '{' ? Style::braces : Style::dotted;
    }
    // [profile.front] implies [profile], and both begin at that header.
    return std::ranges::count(table.items, table.begin, &TomlValue::begin) > 0 ? Style::implied : Style::header;
}

/// The values that stand between a table's header and the next, or directly within brackets.
std::vector<const TomlValue*> TomlEditor::written_in(const TomlValue& table) const {
    std::vector<const TomlValue*> values;
    for (const TomlValue& item : table.items) {
        const bool holds_tables = item.kind == TomlKind::array && !item.items.empty();
        const TomlValue& first = holds_tables ? item.items.front() : item;
        if (first.kind != TomlKind::table || style_of(first) == Style::braces) {
            values.push_back(&item);
        } else if (style_of(first) == Style::dotted) {
            std::ranges::copy(written_in(item), std::back_inserter(values));
        }
    }
    return values;
}

/// Whether a value of this table, or of any within it, has some of the line.
bool TomlEditor::holds_value(const TomlValue& holder, std::size_t line) const {
    const auto covers = [&](const TomlValue* value) { return value->begin.line <= line && line <= value->end.line; };
    return std::ranges::any_of(written_in(holder), covers) ||
           std::ranges::any_of(holder.items, [&](const TomlValue& item) { return holds_value(item, line); });
}

/// The line `# key = value` among the table's own, or 0.
std::size_t TomlEditor::find_offer(const TomlValue& table, std::string_view key) const {
    for (std::size_t number = &table == &root_ ? 1 : table.begin.line + 1; number <= text_.line_count(); ++number) {
        const std::string_view remark = remark_of(text_.line(number));
        const bool is_offer = remark.starts_with(key) && assets::trimmed(remark.substr(key.size())).starts_with('=');
        if ((is_offer || opens_bracket(text_.line(number))) && !holds_value(table, number)) {
            return is_offer ? number : 0;
        }
    }
    return 0;
}

void TomlEditor::add_in_brackets(const TomlValue& holder, const std::string& text) {
    const std::vector<const TomlValue*> values = written_in(holder);
    const TomlPlace place = values.empty() ? TomlPlace{holder.begin.line, holder.begin.column + 1}
                                           : std::ranges::max(values, {}, &TomlValue::end)->end;
    text_.replace(place, place, values.empty() ? " " + text + " " : ", " + text);
}

void TomlEditor::add_line(const TomlValue& table, const std::string& key, const std::string& value) {
    std::size_t after = find_offer(table, key);
    std::size_t indented_as = after;
    if (after == 0) {
        const std::vector<const TomlValue*> values = written_in(table);
        const TomlValue* last = values.empty() ? nullptr : std::ranges::max(values, {}, &TomlValue::end);
        after = last != nullptr ? last->end.line : table.begin.line;
        indented_as = last != nullptr ? last->begin.line : after;
    }
    const std::string& model = text_.line(indented_as);
    const std::string indent = model.substr(0, model.find_first_not_of(" \t"));
    text_.replace(text_.end_of(after), text_.end_of(after), "\n" + indent + key + " = " + value);
}

/// Goes under the line `# [header]` if no key would then change its table, and otherwise at the end.
void TomlEditor::add_section(const std::string& header, const std::string& entry) {
    const std::string section = "\n" + header + "\n" + entry;
    bool is_free = true;
    for (std::size_t number = text_.line_count(); number > 0 && !header.starts_with("[["); --number) {
        const std::string_view line = assets::trimmed(text_.line(number));
        if (!line.empty() && !line.starts_with('#')) {
            is_free = opens_bracket(line) && !holds_value(root_, number);
        } else if (is_free && remark_of(line) == header && !holds_value(root_, number)) {
            text_.replace(text_.end_of(number), text_.end_of(number), section);
            return;
        }
    }
    const TomlPlace end = text_.end_of(text_.line_count());
    text_.replace(end, end, (end.column > 1 ? "\n" : "") + section + "\n");
}

void TomlEditor::set(const TomlPath& path, const std::string& value) {
    if (!status_) {
        return;
    }
    const TomlValue* found = &root_;
    const TomlValue* owner = &root_;
    std::size_t owner_depth = 0;
    for (std::size_t depth = 0; found != nullptr && depth < path.size(); ++depth) {
        found = child_of(*found, path[depth]);
        if (found != nullptr && found->kind == TomlKind::table && style_of(*found) != Style::dotted) {
            owner = found;
            owner_depth = depth + 1;
        }
    }
    const std::span<const TomlStep> steps{path};
    const Style style = style_of(*owner);
    const bool needs_table = style == Style::root && path.size() > 1 && child_of(root_, path.front()) == nullptr;
    const std::size_t header_depth = needs_table ? 1 : owner_depth;
    const std::string key = dotted_keys(steps.subspan(header_depth));
    if (found != nullptr) {
        text_.replace(found->begin, found->end, value);
    } else if (needs_table || style == Style::implied) {
        add_section("[" + dotted_keys(steps.first(header_depth)) + "]", key + " = " + value);
    } else if (style == Style::braces) {
        add_in_brackets(*owner, key + " = " + value);
    } else {
        add_line(*owner, key, value);
    }
    parse();
}

void TomlEditor::wrap(const TomlPath& path, std::string_view key) {
    if (const TomlValue* value = find(path); status_ && value != nullptr) {
        text_.replace(value->end, value->end, " }");
        text_.replace(value->begin, value->begin, "{ " + std::string{key} + " = ");
        parse();
    }
}

void TomlEditor::append_table(std::string_view array, const std::string& entry) {
    if (!status_) {
        return;
    }
    const TomlValue* found = root_.find(array);
    if (found != nullptr && (found->items.empty() || style_of(found->items.front()) == Style::braces)) {
        add_in_brackets(*found, "{ " + entry + " }");
    } else {
        add_section("[[" + std::string{array} + "]]", entry);
    }
    parse();
}

} // namespace crushform::rig_file
