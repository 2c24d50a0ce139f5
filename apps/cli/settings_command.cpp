#include "cli/inputs.hpp"
#include "cli/json_output.hpp"
#include "cli/settings_page.hpp"
#include "cli/table.hpp"

#include <array>

namespace crushform::cli {
namespace {

std::string source_name(const Settings& settings, std::string_view key) {
    constexpr std::array names{"default", "project", "device_profile", "console"};
    return names.at(static_cast<std::size_t>(*settings.source(key)));
}

void print_as_json(const Settings& settings) {
    Json document = Json::object();
    for (const SettingInfo& info : setting_infos()) {
        Json& entry = document[std::string{info.key}];
        entry["value"] = std::visit([](const auto& value) { return Json(value); }, *settings.get(info.key));
        entry["source"] = source_name(settings, info.key);
    }
    print_json(document);
}

void print_as_table(const Settings& settings) {
    std::vector<Row> rows{{"key", "value", "unit", "set by"}};
    for (const SettingInfo& info : setting_infos()) {
        rows.push_back({std::string{info.key}, to_string(*settings.get(info.key)), std::string{info.unit},
                        source_name(settings, info.key)});
    }
    print_table(rows);
}

} // namespace

Status run_settings(const SettingsOptions& options) {
    const auto settings = load_settings(options.settings);
    if (!settings) {
        return settings.error();
    }
    if (options.markdown) {
        print_document(settings_page());
    } else if (options.json) {
        print_as_json(*settings);
    } else {
        print_as_table(*settings);
    }
    return {};
}

} // namespace crushform::cli
