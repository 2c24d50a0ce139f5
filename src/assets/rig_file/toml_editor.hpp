#pragma once

#include "assets/rig_file/text_buffer.hpp"

#include <variant>

namespace crushform::rig_file {

/// A table's key, which is a bare word, or an array's index.
using TomlStep = std::variant<std::string_view, std::size_t>;
using TomlPath = std::vector<TomlStep>;

/// Changes values in a TOML file's text, and leaves every other byte as it was. The text is parsed again after each
/// edit, which ends the life of the values found before it. Once that fails, edits do nothing.
class TomlEditor {
public:
    TomlEditor(std::span<const std::byte> bytes, std::string file);

    [[nodiscard]] const Status& status() const { return status_; }
    [[nodiscard]] const TomlValue& root() const { return root_; }
    [[nodiscard]] std::span<const std::byte> bytes() const { return text_.bytes(); }
    [[nodiscard]] const TomlValue* find(const TomlPath& path) const;

    /// Replaces the value's text, or adds its key in the style of the nearest table that exists.
    void set(const TomlPath& path, const std::string& value);
    /// Makes a value the only entry of an inline table, in its place.
    void wrap(const TomlPath& path, std::string_view key);
    /// Adds a table of one entry to an array at the top of the file, which need not exist.
    void append_table(std::string_view array, const std::string& entry);

private:
    enum class Style { root, header, implied, braces, dotted };

    [[nodiscard]] char first_letter(const TomlValue& value) const;
    [[nodiscard]] Style style_of(const TomlValue& table) const;
    [[nodiscard]] std::vector<const TomlValue*> written_in(const TomlValue& table) const;
    [[nodiscard]] bool holds_value(const TomlValue& holder, std::size_t line) const;
    [[nodiscard]] std::size_t find_offer(const TomlValue& table, std::string_view key) const;

    void add_in_brackets(const TomlValue& holder, const std::string& text);
    void add_line(const TomlValue& table, const std::string& key, const std::string& value);
    void add_section(const std::string& header, const std::string& entry);
    void parse();

    TextBuffer text_;
    std::string file_;
    TomlValue root_;
    Status status_;
};

} // namespace crushform::rig_file
