#include "variant.hpp"

#include <stdexcept>
#include <vector>

namespace crushform::godot {

Variant::Variant(Type type) {
    static const auto construct = engine<GDExtensionInterfaceVariantConstruct>("variant_construct");
    GDExtensionCallError error{};
    construct(type, this, nullptr, 0, &error);
}

Variant::Variant(Type type, const void* value) {
    static const auto maker =
        engine<GDExtensionInterfaceGetVariantFromTypeConstructor>("get_variant_from_type_constructor");
    maker(type)(this, const_cast<void*>(value));
}

Variant::Variant(std::string_view text) : Variant(GDEXTENSION_VARIANT_TYPE_STRING) {
    static const auto write =
        engine<GDExtensionInterfaceStringNewWithUtf8CharsAndLen2>("string_new_with_utf8_chars_and_len2");
    // An empty string owns nothing, so another can be made in its place.
    if (!text.empty()) {
        write(inside(GDEXTENSION_VARIANT_TYPE_STRING), text.data(), static_cast<GDExtensionInt>(text.size()));
    }
}

Variant::Variant(const Variant& other) {
    static const auto copy = engine<GDExtensionInterfaceVariantNewCopy>("variant_new_copy");
    copy(this, &other);
}

Variant::~Variant() {
    static const auto destroy = engine<GDExtensionInterfaceVariantDestroy>("variant_destroy");
    destroy(this);
}

Variant Variant::name(std::string_view text) {
    static const auto write =
        engine<GDExtensionInterfaceStringNameNewWithUtf8CharsAndLen>("string_name_new_with_utf8_chars_and_len");
    Variant name{GDEXTENSION_VARIANT_TYPE_STRING_NAME};
    if (!text.empty()) {
        write(name.inside(GDEXTENSION_VARIANT_TYPE_STRING_NAME), text.data(), static_cast<GDExtensionInt>(text.size()));
    }
    return name;
}

Variant Variant::singleton(std::string_view name) {
    const auto find = engine<GDExtensionInterfaceGlobalGetSingleton>("global_get_singleton");
    const GDExtensionObjectPtr object = find(Variant::name(name).inside(GDEXTENSION_VARIANT_TYPE_STRING_NAME));
    return {GDEXTENSION_VARIANT_TYPE_OBJECT, static_cast<const void*>(&object)};
}

Type Variant::type() const {
    static const auto type_of = engine<GDExtensionInterfaceVariantGetType>("variant_get_type");
    return type_of(this);
}

void* Variant::inside(Type type) const {
    static const auto getter =
        engine<GDExtensionInterfaceGetVariantGetInternalPtrFunc>("variant_get_ptr_internal_getter");
    if (this->type() != type) {
        const auto name_of = [](Type named) {
            Variant name{GDEXTENSION_VARIANT_TYPE_STRING};
            engine<GDExtensionInterfaceVariantGetTypeName>("variant_get_type_name")(
                named, name.inside(GDEXTENSION_VARIANT_TYPE_STRING));
            return name.text();
        };
        throw std::runtime_error{"expected " + name_of(type) + ", not " + name_of(this->type())};
    }
    return getter(type)(storage_.data());
}

void* Variant::elements(Type type) const {
    // In the order of the types.
    static const auto finders = [] {
        constexpr std::array kinds{"byte",   "int32",   "int64",   "float32", "float64",
                                   "string", "vector2", "vector3", "color"};
        std::array<void* (*)(GDExtensionTypePtr, GDExtensionInt), kinds.size()> found{};
        for (std::size_t i = 0; i < kinds.size(); ++i) {
            const std::string name = std::string{"packed_"} + kinds[i] + "_array_operator_index";
            found[i] = engine<decltype(found)::value_type>(name.c_str());
        }
        return found;
    }();
    return finders.at(type - GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY)(inside(type), 0);
}

std::string Variant::text() const {
    static const auto read = engine<GDExtensionInterfaceStringToUtf8Chars>("string_to_utf8_chars");
    if (type() == GDEXTENSION_VARIANT_TYPE_STRING_NAME) {
        return call("substr", {Variant{GDEXTENSION_VARIANT_TYPE_INT}}).text();
    }
    const void* string = inside(GDEXTENSION_VARIANT_TYPE_STRING);
    std::string text(read(string, nullptr, 0), '\0');
    read(string, text.data(), static_cast<GDExtensionInt>(text.size()));
    return text;
}

Variant Variant::call(std::string_view method, std::initializer_list<Variant> arguments) const {
    static const auto invoke = engine<GDExtensionInterfaceVariantCall>("variant_call");
    std::vector<GDExtensionConstVariantPtr> pointers;
    for (const Variant& argument : arguments) {
        pointers.push_back(&argument);
    }
    Variant result;
    GDExtensionCallError error{};
    invoke(storage_.data(), name(method).inside(GDEXTENSION_VARIANT_TYPE_STRING_NAME), pointers.data(),
           std::ssize(pointers), &result, &error);
    if (error.error != GDEXTENSION_CALL_OK) {
        throw std::runtime_error{"the value has no " + std::string{method} + "()"};
    }
    return result;
}

std::size_t Variant::size() const {
    return *static_cast<const std::int64_t*>(call("size").inside(GDEXTENSION_VARIANT_TYPE_INT));
}

void Variant::resize(std::size_t size) {
    const auto count = static_cast<std::int64_t>(size);
    if (size > 0) {
        call("resize", {Variant{GDEXTENSION_VARIANT_TYPE_INT, &count}});
    }
}

Variant Variant::get(const Variant& key) const {
    static const auto read = engine<GDExtensionInterfaceVariantGet>("variant_get");
    Variant value;
    GDExtensionBool is_there = 0;
    read(this, &key, &value, &is_there);
    return is_there != 0 ? std::move(value) : Variant{};
}

void Variant::set(const Variant& key, const Variant& value) {
    static const auto write = engine<GDExtensionInterfaceVariantSet>("variant_set");
    GDExtensionBool is_valid = 0;
    write(this, &key, &value, &is_valid);
}

} // namespace crushform::godot
