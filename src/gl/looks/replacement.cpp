#include "gl/looks/replacement.hpp"

#include "core/text/nearest.hpp"
#include "core/text/text_encoding.hpp"
#include "gl/looks/outline.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace crushform::gl {
namespace {

constexpr std::size_t largest_file_bytes = 1 << 20;

enum class Role { input, output, required };

/// A field of one of the structs in shaders/renderer/looks.glsl.
struct Value {
    std::string_view name;
    std::string_view type = "float";
    Role role = Role::input;
};

struct Contract {
    std::vector<Value> values;
    /// Goes before each global name of the user's, so that none clashes with the renderer's or with another look's.
    std::string prefix;
    std::string call_head;
};

Contract contract_of(LookKind kind) {
    if (kind == LookKind::glass_crack) {
        return {{{"Base_Color", "vec3", Role::output},
                 {"Roughness", "float", Role::output},
                 {"Opacity", "float", Role::required},
                 {"Normal", "vec3", Role::output},
                 {"Crack"},
                 {"Crazed"},
                 {"Blow_Offset", "vec2"},
                 {"Blow_Reach"},
                 {"Blows", "mat4"},
                 {"Position", "vec3"},
                 {"Pixel_Size"}},
                "cfOwnCracks",
                "#define OWN_CRACKS\nvoid own_cracks(inout CrackValues values) {\n"};
    }
    return {{{"Base_Color", "vec3", Role::required},
             {"Roughness", "float", Role::output},
             {"Metallic", "float", Role::output},
             {"Normal", "vec3", Role::output},
             {"Dust"},
             {"Mud"},
             {"Snow"},
             {"Wet"},
             {"Dust_Order"},
             {"Mud_Order"},
             {"Snow_Order"},
             {"Wet_Order"},
             {"Position", "vec3"},
             {"Pixel_Size"}},
            "cfOwnDirt",
            "#define OWN_DIRT\nvoid own_dirt(inout DirtValues values) {\n"};
}

std::string list_names(const Contract& contract) {
    std::string outputs;
    std::string inputs;
    for (const Value& value : contract.values) {
        std::string& list = value.role == Role::input ? inputs : outputs;
        list.append(list.empty() ? "" : ", ").append(value.name);
    }
    return "inputs or outputs are " + outputs + "; further inputs are " + inputs;
}

std::string field_of(const Value& value) {
    std::string field{value.name};
    for (char& letter : field) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return "values." + field;
}

/// The arguments of the call to the user's function.
Result<std::string> bind(const std::string& file, const Outline& outline, const Contract& contract) {
    std::string arguments;
    std::set<std::string_view> outputs;
    for (const Parameter& parameter : outline.parameters) {
        const auto value = std::ranges::find_if(
            contract.values, [&](const Value& known) { return equal_ignoring_case(known.name, parameter.name); });
        const auto fault = [&](const std::string& cause) { return error_at(file, parameter.line, cause); };
        if (value == contract.values.end()) {
            return fault("unknown name \"" + parameter.name + "\"; " + list_names(contract));
        }
        if (parameter.type != value->type) {
            return fault(parameter.name + " must be a " + std::string{value->type} + ", not a " + parameter.type);
        }
        if (parameter.is_output && value->role == Role::input) {
            return fault(parameter.name + " cannot be an output; " + list_names(contract));
        }
        if (parameter.is_output && !outputs.insert(value->name).second) {
            return fault(std::string{value->name} + " is an output twice; keep one");
        }
        arguments.append(arguments.empty() ? "" : ", ").append(field_of(*value));
    }
    const Value& required = *std::ranges::find(contract.values, Role::required, &Value::role);
    if (!outputs.contains(required.name)) {
        return error_at(file, outline.line,
                        "look lacks the required output " + std::string{required.name} +
                            " (declare it out or inout); " + list_names(contract));
    }
    return arguments;
}

Result<std::string> read_text(const std::string& file, const std::string& key) {
    const std::filesystem::path path{std::u8string{file.begin(), file.end()}};
    std::error_code code;
    const std::uintmax_t size = std::filesystem::file_size(path, code);
    if (!code && size > largest_file_bytes) {
        return Error{file + ": is over 1 MB, too large for a shader; correct " + key};
    }
    std::string bytes(code ? 0 : size, '\0');
    if (code || !std::ifstream{path, std::ios::binary}.read(bytes.data(), std::ssize(bytes))) {
        return Error{file + ": cannot be read" + (code ? ": " + code.message() : "") + "; correct " + key};
    }
    return decode_text(std::as_bytes(std::span{bytes}));
}

Result<Replacement> read_replacement(LookKind kind, const std::string& key, const std::string& file) {
    if (file.empty()) {
        return Replacement{};
    }
    const Contract contract = contract_of(kind);
    const auto text = read_text(file, key);
    const auto outline = text ? outline_look(file, *text) : text.error();
    const auto arguments = outline ? bind(file, *outline, contract) : outline.error();
    if (!arguments) {
        return arguments.error();
    }
    std::string before;
    std::string after = "\n";
    for (const std::string& name : outline->globals) {
        if (!outline->macros.contains(name)) {
            before.append("#define ").append(name).append(" ").append(contract.prefix).append(name) += '\n';
            after.append("#undef ").append(name) += '\n';
        }
    }
    for (const std::string& name : outline->macros) {
        after.append("#undef ").append(name) += '\n';
    }
    after += contract.call_head + contract.prefix + "look(" + *arguments + ");\n}\n";
    // What the user's text leaves unfinished shows only in the lines after it.
    return Replacement{{file + ", before its start", before}, {file, outline->code}, {file + ", after its end", after}};
}

} // namespace

Result<Replacements> read_replacements(const LookSettings& settings) {
    Replacements replacements;
    for (const auto& [kind, key, file] : {std::tuple{LookKind::body_dirt, "look.body_dirt", &settings.body_dirt},
                                          {LookKind::wheel_dirt, "look.wheel_dirt", &settings.wheel_dirt},
                                          {LookKind::glass_crack, "look.glass_crack", &settings.glass_crack}}) {
        auto read = read_replacement(kind, key, *file);
        if (!read) {
            return read.error();
        }
        replacements[static_cast<std::size_t>(kind)] = *std::move(read);
    }
    return replacements;
}

const char* include_name(LookKind kind) {
    return kind == LookKind::glass_crack ? "own/cracks.glsl" : "own/dirt.glsl";
}

std::string without_prefixes(std::string message) {
    for (const LookKind kind : look_kinds) {
        const std::string prefix = contract_of(kind).prefix;
        for (std::size_t at = message.find(prefix); at != std::string::npos; at = message.find(prefix, at)) {
            message.erase(at, prefix.size());
        }
    }
    return message;
}

} // namespace crushform::gl
