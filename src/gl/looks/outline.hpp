#pragma once

#include <crushform/result.hpp>

#include <set>
#include <string>
#include <vector>

namespace crushform::gl {

/// One parameter of a user's function.
struct Parameter {
    std::string name;
    std::string type;
    bool is_output = false;
    int line = 0;
};

/// As much of a user's shader file as binding needs. The driver checks the rest.
struct Outline {
    /// The file line for line, without its comments, `#version` and includes.
    std::string code;
    /// What it declares outside any function.
    std::set<std::string> globals;
    std::set<std::string> macros;
    /// Those of the function named `look`, and the line of that name.
    std::vector<Parameter> parameters;
    int line = 0;
};

Result<Outline> outline_look(const std::string& file, std::string_view text);

inline Error error_at(const std::string& file, int line, const std::string& cause) {
    return Error{file + ":" + std::to_string(line) + ": " + cause};
}

} // namespace crushform::gl
