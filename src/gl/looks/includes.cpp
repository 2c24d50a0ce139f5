#include "gl/looks/includes.hpp"

#include <algorithm>
#include <charconv>

namespace crushform::gl {
namespace {

/// Takes the next whole number off a text, with whatever is before it; 0 if there is none.
std::size_t take_number(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_of("0123456789"), text.size()));
    std::size_t number = 0;
    text.remove_prefix(std::from_chars(text.data(), text.data() + text.size(), number).ptr - text.data());
    return number;
}

} // namespace

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    return line;
}

Generated generate_includes(const DataOffsets& offsets) {
    Generated generated;
    for (ShaderFile& file : shaders::library(offsets)) {
        generated[file.path] = {{file.path, std::move(file.text)}};
    }
    return generated;
}

ShaderSource::ShaderSource(std::string_view name, std::string_view defines, const Generated& generated) {
    append({"defines", "#version 330 core\n" + std::string{defines}}, generated);
    include(name, generated);
}

void ShaderSource::include(std::string_view name, const Generated& generated) {
    if (std::ranges::find(includes_, name) != includes_.end()) {
        return;
    }
    includes_.emplace_back(name);
    if (const auto made = generated.find(name); made != generated.end()) {
        for (const Passage& passage : made->second) {
            append(passage, generated);
        }
    } else {
        append({std::string{name}, std::string{embedded_file(name)}}, generated);
    }
}

void ShaderSource::append(const Passage& passage, const Generated& generated) {
    const std::size_t file = files_.size();
    files_.push_back(passage.file);
    std::string_view rest = passage.text;
    for (int number = 1; !rest.empty(); ++number) {
        const std::string_view line = take_line(rest);
        constexpr std::string_view directive = "#include \"";
        if (line.starts_with(directive)) {
            include(line.substr(directive.size(), line.rfind('"') - directive.size()), generated);
        } else {
            text_.append(line) += '\n';
            origins_.emplace_back(file, number);
        }
    }
}

std::string ShaderSource::explain(std::string_view log) const {
    std::string_view line = take_line(log);
    const auto is_error = [&] { return line.find("error") != line.npos || line.starts_with("ERROR"); };
    while (!is_error() && !log.empty()) {
        line = take_line(log);
    }
    // Drivers write "0:12(5): error: CAUSE", "0(12) : error C1008: CAUSE" or "ERROR: 0:12: CAUSE".
    std::string_view cause = line;
    take_number(cause);
    const std::size_t number = take_number(cause);
    if (number < 1 || number > origins_.size()) {
        return "the OpenGL driver refused a shader: " + std::string{line};
    }
    const std::size_t colon = cause.find(": ");
    cause.remove_prefix(colon == std::string_view::npos ? 0 : colon + 2);
    if (constexpr std::string_view label = "error: "; cause.starts_with(label)) {
        cause.remove_prefix(label.size());
    }
    const auto& [file, own_number] = origins_[number - 1];
    return files_[file] + ":" + std::to_string(own_number) + ": " + std::string{cause};
}

} // namespace crushform::gl
