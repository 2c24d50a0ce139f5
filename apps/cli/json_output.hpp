#pragma once

#include "cli/terminal.hpp"

#include <nlohmann/json.hpp>

namespace crushform::cli {

using Json = nlohmann::ordered_json;

/// Writes ASCII alone, so no name can steer a terminal, and mends names that are not UTF-8.
inline void print_json(const Json& document) {
    print_document(document.dump(2, ' ', true, Json::error_handler_t::replace));
}

} // namespace crushform::cli
