#include "assets/gltf/field.hpp"

#include "assets/import/job.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace crushform::assets::gltf {
namespace {

/// Far past any real document, and shallow enough to walk by recursion.
constexpr int max_depth = 200;

void flatten(const Json& value, const std::string& key, std::vector<Node::Property>& properties) {
    if (value.is_object()) {
        for (auto member = value.begin(); member != value.end(); ++member) {
            flatten(*member, key.empty() ? member.key() : key + '.' + member.key(), properties);
        }
    } else {
        properties.push_back(
            {key.empty() ? "extras" : key, value.is_string() ? value.get<std::string>() : value.dump()});
    }
}

void check_depth(const Json& value, int depth) {
    if (depth > max_depth) {
        refuse_damaged("its JSON is nested more than " + std::to_string(max_depth) + " deep");
    }
    if (value.is_structured()) {
        for (const Json& inner : value) {
            check_depth(inner, depth + 1);
        }
    }
}

} // namespace

std::shared_ptr<const Json> parse_json(const std::string& text) try {
    auto json = std::make_shared<const Json>(Json::parse(text, nullptr, true, true));
    check_depth(*json, 0);
    return json;
} catch (const Json::parse_error& error) {
    if (error.byte > text.size()) {
        refuse_cut_short("its JSON does not end");
    }
    const auto line = 1 + std::ranges::count(std::string_view{text}.substr(0, error.byte), '\n');
    refuse_damaged("line " + std::to_string(line) + " is not valid JSON");
} catch (const Json::out_of_range&) {
    refuse_damaged("its JSON holds a number that is too large");
}

Field::Field(const Json* value, std::string place)
    : value_(value != nullptr && !value->is_null() ? value : nullptr), place_(std::move(place)) {}

Field Field::operator[](std::string_view key) const {
    const Json* member = nullptr;
    if (value_ != nullptr) {
        if (!value_->is_object()) {
            refuse_as("an object");
        }
        const auto found = value_->find(key);
        member = found == value_->end() ? nullptr : &*found;
    }
    return {member, (place_.empty() ? "" : place_ + '.') + std::string{key}};
}

std::size_t Field::size() const {
    if (value_ != nullptr && !value_->is_array()) {
        refuse_as("a list");
    }
    return value_ != nullptr ? value_->size() : 0;
}

Field Field::item(std::size_t index) const {
    return {index < size() ? &(*value_)[index] : nullptr, place_ + '[' + std::to_string(index) + ']'};
}

std::vector<Field> Field::items() const {
    std::vector<Field> list(size());
    for (std::size_t i = 0; i < list.size(); ++i) {
        list[i] = item(i);
    }
    return list;
}

std::size_t Field::whole() const {
    const double value = number();
    if (value < 0.0 || value > 4294967295.0 || value != std::floor(value)) {
        refuse_as("a whole number from 0 to 4294967295");
    }
    return static_cast<std::size_t>(value);
}

std::size_t Field::index_in(const Field& list) const {
    const std::size_t index = whole();
    if (index >= list.size()) {
        refuse("names " + list.item(index).place() + ", which does not exist");
    }
    return index;
}

double Field::number() const {
    if (value_ == nullptr || !value_->is_number()) {
        refuse_as("a number");
    }
    return value_->get<double>();
}

bool Field::flag_or(bool fallback) const {
    if (value_ == nullptr) {
        return fallback;
    }
    return value_->is_boolean() ? value_->get<bool>() : number() != 0.0;
}

std::string Field::text() const {
    if (value_ == nullptr) {
        return {};
    }
    if (value_->is_structured()) {
        refuse_as("text");
    }
    return value_->is_string() ? value_->get<std::string>() : value_->dump();
}

std::vector<Node::Property> Field::properties() const {
    std::vector<Node::Property> list;
    if (value_ != nullptr) {
        flatten(*value_, "", list);
    }
    return list;
}

void Field::refuse(const std::string& fault) const {
    refuse_damaged(place_ + ' ' + fault);
}

void Field::refuse_as(const char* kind) const {
    refuse(value_ == nullptr ? "is missing" : std::string{"is not "} + kind);
}

} // namespace crushform::assets::gltf
