#include "core/settings/declarations.hpp"

#include "core/text/nearest.hpp"

#include <crushform/profile.hpp>

#include <array>

namespace crushform {

std::span<const SettingInfo> setting_infos() {
    static const std::array infos{
#define CRUSHFORM_SETTING(path, ...) SettingInfo{.key = #path, __VA_ARGS__},
#include "setting_rows.inc"
#undef CRUSHFORM_SETTING
    };
    return infos;
}

SettingField setting_field(SettingValues& values, std::size_t index) {
    const std::array fields{
#define CRUSHFORM_SETTING(path, ...) SettingField{&values.path},
#include "setting_rows.inc"
#undef CRUSHFORM_SETTING
    };
    return fields[index];
}

Result<std::size_t> setting_index(std::string_view name) {
    const std::span<const SettingInfo> infos = setting_infos();
    std::vector<std::string_view> known;
    for (std::size_t index = 0; index < infos.size(); ++index) {
        for (const std::string_view candidate : {infos[index].key, infos[index].console_name}) {
            if (candidate.empty()) {
                continue;
            }
            if (equal_ignoring_case(name, candidate)) {
                return index;
            }
            known.push_back(candidate);
        }
    }
    const bool close = !nearest(name, known).empty();
    return Error{"unknown key \"" + std::string{name} + "\"; " +
                 (close ? suggest(name, known) : "`crushform settings` lists the keys")};
}

Result<SettingInfo> find_setting(std::string_view name) {
    const auto index = setting_index(name);
    if (!index) {
        return index.error();
    }
    return setting_infos()[*index];
}

} // namespace crushform
