#include "gl/looks/outline.hpp"

#include "gl/looks/includes.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace crushform::gl {
namespace {

/// A word or one other character.
struct Token {
    std::string text;
    int line = 0;
};

bool is_letter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_';
}

bool is_in_word(char letter) {
    return is_letter(letter) || (letter >= '0' && letter <= '9');
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

std::vector<Token> tokens_of(std::string_view line, int number) {
    std::vector<Token> tokens;
    while (!line.empty()) {
        const auto word = static_cast<std::size_t>(std::ranges::find_if_not(line, is_in_word) - line.begin());
        const std::size_t length = std::max<std::size_t>(word, 1);
        if (line[0] != ' ' && line[0] != '\t') {
            tokens.push_back({std::string{line.substr(0, length)}, number});
        }
        line.remove_prefix(length);
    }
    return tokens;
}

/// Comments may hold any text, which not every driver allows, so they become spaces.
Result<std::string> without_comments(const std::string& file, std::string_view text) {
    std::string code;
    const auto fault = [&](const std::string& cause) {
        return error_at(file, 1 + static_cast<int>(std::ranges::count(code, '\n')), cause);
    };
    while (!text.empty()) {
        std::size_t length = 1;
        if (text.starts_with("//")) {
            length = std::min(text.find('\n'), text.size());
        } else if (text.starts_with("/*")) {
            if (length = text.find("*/", 2); length == std::string_view::npos) {
                return fault("this comment is never closed; end it with */");
            }
            length += 2;
            code.append(1, ' ').append(std::ranges::count(text.substr(0, length), '\n'), '\n');
        } else if (constexpr std::string_view no_break_space = "\xC2\xA0"; text.starts_with(no_break_space)) {
            length = no_break_space.size();
            code += ' ';
        } else if ((text[0] >= ' ' && text[0] <= '~') || text[0] == '\n' || text[0] == '\t') {
            code += text[0];
        } else {
            return fault("outside its comments a shader can hold only plain ASCII; retype this line");
        }
        text.remove_prefix(length);
    }
    return code;
}

/// Fills in the code and the macros, and returns the tokens that are not in a directive.
Result<std::vector<Token>> read_lines(const std::string& file, std::string_view code, Outline& outline) {
    std::vector<Token> all;
    bool continues_directive = false;
    for (int number = 1; !code.empty(); ++number) {
        std::string_view line = take_line(code);
        const std::vector<Token> tokens = tokens_of(line, number);
        const bool is_directive = !tokens.empty() && tokens[0].text == "#";
        const std::string directive = is_directive && tokens.size() > 1 ? tokens[1].text : "";
        if (directive == "include") {
            const std::size_t start = line.find('"') + 1;
            const std::string name{line.substr(start, line.rfind('"') - start)};
            if (!name.starts_with("crushform/") ||
                (embedded_file(name).empty() && !generate_includes(DataOffsets{}).contains(name))) {
                return error_at(file, number,
                                "a look can include only Crushform's own files, such as \"crushform/noise.glsl\"");
            }
        } else if (directive == "define" && tokens.size() > 2) {
            outline.macros.insert(tokens[2].text);
        } else if (!is_directive && !continues_directive) {
            all.insert(all.end(), tokens.begin(), tokens.end());
        }
        continues_directive = (is_directive || continues_directive) && line.ends_with('\\');
        // Every file of Crushform's is included already.
        outline.code.append(is_among(directive, {"include", "version", "line"}) ? "" : line) += '\n';
    }
    return all;
}

/// `tokens` start after the opening parenthesis.
Status read_parameters(const std::string& file, std::span<const Token> tokens, Outline& outline) {
    Parameter parameter;
    for (const Token& token : tokens) {
        if (is_among(token.text, {",", ")"}) && !parameter.name.empty()) {
            outline.parameters.push_back(std::exchange(parameter, {}));
        } else if (token.text == ")" && is_among(parameter.type, {"", "void"})) {
            break;
        } else if (!is_letter(token.text[0]) || !parameter.name.empty()) {
            return error_at(file, token.line,
                            "\"" + token.text +
                                "\" is out of place; write each parameter like \"inout vec3 Base_Color\"");
        } else if (is_among(token.text, {"in", "out", "inout", "const", "highp", "mediump", "lowp"})) {
            parameter.is_output = parameter.is_output || token.text.ends_with("out");
        } else {
            (parameter.type.empty() ? parameter.type : parameter.name) = token.text;
            parameter.line = token.line;
        }
        if (token.text == ")") {
            break;
        }
    }
    return {};
}

/// `tokens` start at a name that is declared outside any function, and `before` precedes it.
Status read_global(const std::string& file, const Token& before, std::span<const Token> tokens, Outline& outline) {
    outline.globals.insert(tokens[0].text);
    if (tokens[0].text != "look" || tokens[1].text != "(") {
        return {};
    }
    const auto end = std::ranges::find(tokens, ")", &Token::text);
    if (tokens.end() - end > 1 && end[1].text == ";") {
        return {};
    }
    if (outline.line > 0) {
        return error_at(file, tokens[0].line,
                        "there is a function named look on line " + std::to_string(outline.line) + " too; keep one");
    }
    if (before.text != "void") {
        return error_at(file, tokens[0].line, "look must return void, and give its results as out parameters");
    }
    outline.line = tokens[0].line;
    return read_parameters(file, tokens.subspan(2), outline);
}

Status read_globals(const std::string& file, std::span<const Token> tokens, Outline& outline) {
    constexpr std::string_view openers = "({[";
    constexpr std::string_view closers = ")}]";
    std::vector<const Token*> open;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        if (openers.find(token.text) != std::string_view::npos) {
            open.push_back(&token);
        } else if (const std::size_t kind = closers.find(token.text); kind != std::string_view::npos) {
            if (open.empty()) {
                return error_at(file, token.line, "this " + token.text + " closes nothing");
            }
            if (open.back()->text[0] != openers[kind]) {
                break;
            }
            open.pop_back();
        } else if (open.empty() && at > 0 && at + 1 < tokens.size() && is_letter(token.text[0]) &&
                   (is_letter(tokens[at - 1].text[0]) || is_among(tokens[at - 1].text, {",", "]"})) &&
                   is_among(tokens[at + 1].text, {"(", "=", ";", ",", "[", "{"}) &&
                   !is_among(tokens[at - 1].text, {"const", "uniform", "highp", "mediump", "lowp"})) {
            if (Status read = read_global(file, tokens[at - 1], tokens.subspan(at), outline); !read) {
                return read;
            }
        }
    }
    return open.empty() ? Status{}
                        : error_at(file, open.back()->line, "this " + open.back()->text + " is never closed");
}

} // namespace

Result<Outline> outline_look(const std::string& file, std::string_view text) {
    const auto code = without_comments(file, text);
    if (!code) {
        return code.error();
    }
    Outline outline;
    const auto tokens = read_lines(file, *code, outline);
    if (const Status read = tokens ? read_globals(file, *tokens, outline) : tokens.error(); !read) {
        return read.error();
    }
    if (outline.line == 0) {
        return Error{file + ": there is no function named look; declare one like \"void look(inout vec3 Base_Color)\""};
    }
    return outline;
}

} // namespace crushform::gl
