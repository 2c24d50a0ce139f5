#include "assets/gltf/draco.hpp"

#include <draco/compression/decode.h>

namespace crushform::assets::gltf {
namespace {

float full_scale_of(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8:
        return 127.0F;
    case draco::DT_UINT8:
        return 255.0F;
    case draco::DT_INT16:
        return 32767.0F;
    case draco::DT_UINT16:
        return 65535.0F;
    default:
        return 1.0F;
    }
}

} // namespace

DracoMesh unpack_draco(const Field& packing, std::span<const std::byte> packed) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(packed.data()), packed.size());
    draco::Mesh mesh;
    if (!draco::Decoder{}.DecodeBufferToGeometry(&buffer, &mesh).ok() || mesh.num_points() > max_vertices) {
        packing.refuse("cannot be unpacked");
    }
    DracoMesh result;
    result.indices.reserve(std::size_t{3} * mesh.num_faces());
    for (draco::FaceIndex face{0}; face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex corner : mesh.face(face)) {
            result.indices.push_back(corner.value());
        }
    }
    for (int i = 0; i < mesh.num_attributes(); ++i) {
        draco::PointAttribute& attribute = *mesh.attribute(i);
        const auto width = static_cast<std::int8_t>(attribute.num_components());
        if (width < 1 || width > 4) {
            continue;
        }
        // The accessor says whether integers are fractions; encoders disagree on Draco's own flag.
        attribute.set_normalized(false);
        Elements elements{attribute.num_components()};
        elements.values.resize(elements.width * mesh.num_points());
        for (draco::PointIndex point{0}; point < mesh.num_points(); ++point) {
            const draco::AttributeValueIndex value = attribute.mapped_index(point);
            if (value.value() >= attribute.size() ||
                !attribute.ConvertValue(value, width, &elements.values[point.value() * elements.width])) {
                packing.refuse("has a vertex with no value");
            }
        }
        result.attributes[attribute.unique_id()] = std::move(elements);
        result.full_scale[attribute.unique_id()] = full_scale_of(attribute.data_type());
    }
    return result;
}

} // namespace crushform::assets::gltf
