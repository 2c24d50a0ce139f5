#include "samples.hpp"

#include <crushform/assets.hpp>

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>
#include <turbojpeg.h>
#include <webp/encode.h>

#include <sstream>
#include <stdexcept>

namespace crushform::test {
namespace {

std::string joined(const std::vector<std::string>& items) {
    std::string text;
    for (const std::string& item : items) {
        text += (text.empty() ? "" : ",\n") + item;
    }
    return text;
}

const std::vector<Vec3> square_corners{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
const std::vector<unsigned> square_indices{0, 1, 2, 0, 2, 3};

template <typename T>
std::string bytes_of_one(T value) {
    return bytes_of(std::vector{value});
}

std::vector<std::string> split_values(const std::string& text) {
    std::vector<std::string> values;
    std::istringstream stream{text};
    for (std::string value; std::getline(stream >> std::ws, value, ',');) {
        values.push_back(value.substr(0, value.find_last_not_of(" {") + 1));
    }
    std::erase(values, "");
    return values;
}

std::string binary_value(const std::string& value, bool is_id) {
    if (value.front() == '"') {
        std::string text = value.substr(1, value.size() - 2);
        if (const std::size_t colons = text.find("::"); colons != std::string::npos) {
            text = text.substr(colons + 2) + std::string{'\0', '\1'} + text.substr(0, colons);
        }
        return 'S' + bytes_of_one(static_cast<std::uint32_t>(text.size())) + text;
    }
    if (value.find('.') != std::string::npos) {
        return 'D' + bytes_of_one(std::stod(value));
    }
    return is_id ? 'L' + bytes_of_one(std::stoll(value)) : 'I' + bytes_of_one(std::stoi(value));
}

std::string binary_array(const std::vector<std::string>& values, bool is_whole) {
    std::string data;
    for (const std::string& value : values) {
        data += is_whole ? bytes_of_one(std::stoi(value)) : bytes_of_one(std::stod(value));
    }
    const std::vector header{static_cast<unsigned>(values.size()), 0U, static_cast<unsigned>(data.size())};
    return (is_whole ? 'i' : 'd') + bytes_of(header) + data;
}

/// Expects a record on each line, and a whole array on one.
void write_records(std::istream& lines, std::string& out, std::size_t width) {
    const auto number = [&](std::uint64_t value) { return bytes_of_one(value).substr(0, width); };
    for (std::string line; std::getline(lines >> std::ws, line) && line != "}";) {
        if (line.front() == ';') {
            continue;
        }
        const std::string name = line.substr(0, line.find(':'));
        const bool has_children = line.back() == '{';
        std::vector<std::string> values;
        if (const std::size_t array = line.find("{ a:"); array != std::string::npos) {
            values.push_back(binary_array(split_values(line.substr(array + 4, line.size() - array - 5)),
                                          name == "PolygonVertexIndex" || name == "Materials"));
        } else {
            for (const std::string& value : split_values(line.substr(name.size() + 1))) {
                values.push_back(binary_value(value, name == "C" || line.find("::") != std::string::npos));
            }
        }
        std::string data;
        for (const std::string& value : values) {
            data += value;
        }
        const std::size_t start = out.size();
        out.append(number(0)).append(number(values.size())).append(number(data.size()));
        out.append(1, static_cast<char>(name.size())).append(name).append(data);
        if (has_children) {
            write_records(lines, out, width);
        }
        out.replace(start, width, number(out.size()));
    }
    out.append(3 * width + 1, '\0');
}

} // namespace

std::string base64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t bit = 0; bit < bytes.size() * 8; bit += 6) {
        const auto byte = [&](std::size_t at) {
            return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0U;
        };
        text += digits[(byte(bit / 8) << 8U | byte(bit / 8 + 1)) >> (10 - bit % 8) & 63U];
    }
    return text.append((4 - text.size() % 4) % 4, '=');
}

std::string replaced(std::string text, std::string_view old_part, std::string_view new_part) {
    return text.replace(text.find(old_part), old_part.size(), new_part);
}

GltfSample::GltfSample() {
    add_accessor(bytes_of<Vec3>({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}), floating, 3, "VEC3");
}

int GltfSample::add_view(std::string_view bytes, const std::string& members) {
    views.push_back(R"({"buffer": 0, "byteOffset": )" + std::to_string(buffer.size()) + R"(, "byteLength": )" +
                    std::to_string(bytes.size()) + members + '}');
    buffer.append(bytes).append((4 - bytes.size() % 4) % 4, '\0');
    return static_cast<int>(views.size()) - 1;
}

int GltfSample::add_accessor(std::string_view bytes, int component, int count, const std::string& type,
                             const std::string& members) {
    const std::string view = bytes.empty() ? "" : R"("bufferView": )" + std::to_string(add_view(bytes)) + ", ";
    accessors.push_back('{' + view + R"("componentType": )" + std::to_string(component) + R"(, "count": )" +
                        std::to_string(count) + R"(, "type": ")" + type + '"' + members + '}');
    return static_cast<int>(accessors.size()) - 1;
}

std::string GltfSample::text(const std::string& uri) const {
    const std::string source = uri.empty() ? "data:application/octet-stream;base64," + base64(buffer) : uri;
    return joined(
               {R"({"asset": {"version": "2.0"})", R"("nodes": [)" + nodes + ']',
                R"("meshes": [{"primitives": [{)" + primitive + "}]}]", R"("accessors": [)" + joined(accessors) + ']',
                R"("bufferViews": [)" + joined(views) + ']',
                R"("buffers": [{"byteLength": )" + std::to_string(buffer.size()) + R"(, "uri": ")" + source + "\"}]"}) +
           more + '}';
}

GltfSample draco_square() {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(2);
    const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const int color = builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8);
    const std::vector<std::uint8_t> orange{255, 51, 0};
    for (unsigned face = 0; face < 2; ++face) {
        const auto corner = [&](unsigned k) { return &square_corners[square_indices[face * 3 + k]]; };
        builder.SetAttributeValuesForFace(position, draco::FaceIndex{face}, corner(0), corner(1), corner(2));
        builder.SetPerFaceAttributeValueForFace(color, draco::FaceIndex{face}, orange.data());
    }
    draco::Encoder encoder;
    encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 14);
    draco::EncoderBuffer packed;
    if (!encoder.EncodeMeshToBuffer(*builder.Finalize(), &packed).ok()) {
        throw std::runtime_error{"Draco did not encode the sample"};
    }
    GltfSample sample;
    sample.add_view({packed.data(), packed.size()});
    sample.add_accessor("", floating, 4, "VEC3");
    sample.add_accessor("", unsigned_byte, 4, "VEC3", R"(, "normalized": true)");
    sample.primitive = R"("attributes": {"POSITION": 1, "COLOR_0": 2}, "extensions": {"KHR_draco_mesh_compression":
        {"bufferView": 1, "attributes": {"POSITION": 0, "COLOR_0": 1}}})";
    sample.more = R"(, "extensionsRequired": ["KHR_draco_mesh_compression"])";
    return sample;
}

GltfSample meshopt_square(const std::string& extension) {
    GltfSample sample;
    std::vector<unsigned char> packed(4096);
    const auto add = [&](std::size_t size, const std::string& layout, int component, int count, const char* type) {
        const int view = sample.add_view(bytes_of(packed).substr(0, size), layout);
        sample.views[view] =
            R"({"buffer": 1, "byteLength": 48, "extensions": {")" + extension + "\": " + sample.views[view] + "}}";
        sample.add_accessor("", component, count, type, R"(, "bufferView": )" + std::to_string(view));
    };
    std::vector<Vec3> filtered(4);
    meshopt_encodeFilterExp(filtered.data(), 4, sizeof(Vec3), 15, &square_corners[0].x, meshopt_EncodeExpSeparate);
    add(meshopt_encodeVertexBuffer(packed.data(), packed.size(), filtered.data(), 4, sizeof(Vec3)),
        R"(, "mode": "ATTRIBUTES", "filter": "EXPONENTIAL", "count": 4, "byteStride": 12)", floating, 4, "VEC3");
    add(meshopt_encodeIndexBuffer(packed.data(), packed.size(), square_indices.data(), 6),
        R"(, "mode": "TRIANGLES", "count": 6, "byteStride": 2)", unsigned_short, 6, "SCALAR");
    sample.primitive = R"("attributes": {"POSITION": 1}, "indices": 2)";
    sample.more = R"(, "extensionsRequired": [")" + extension + "\"]";
    return sample;
}

std::string fbx_square() {
    return R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
    FBXVersion: 7400
}
GlobalSettings: {
    Properties70: {
        P: "UpAxis", "int", "Integer", "", 1
        P: "FrontAxis", "int", "Integer", "", 2
        P: "FrontAxisSign", "int", "Integer", "", 1
        P: "UnitScaleFactor", "double", "Number", "", 1.0
    }
}
Objects: {
    Geometry: 10, "Geometry::Panel", "Mesh" {
        Vertices: *12 { a: 0,0,0,100,0,0,100,200,0,0,200,0 }
        PolygonVertexIndex: *4 { a: 0,1,2,-4 }
        LayerElementUV: 0 {
            MappingInformationType: "ByPolygonVertex"
            ReferenceInformationType: "Direct"
            UV: *8 { a: 0,0,1,0,1,1,0,1 }
        }
        LayerElementMaterial: 0 {
            MappingInformationType: "AllSame"
            ReferenceInformationType: "IndexToDirect"
            Materials: *1 { a: 0 }
        }
        Layer: 0 {
            LayerElement: {
                Type: "LayerElementUV"
                TypedIndex: 0
            }
            LayerElement: {
                Type: "LayerElementMaterial"
                TypedIndex: 0
            }
        }
    }
    Model: 20, "Model::Door", "Mesh" {
        Properties70: {
            P: "Lcl Translation", "Lcl Translation", "", "A", 100.0,0.0,0.0
            ; node
        }
    }
    Material: 30, "Material::Paint", "" {
        Properties70: {
            P: "DiffuseColor", "Color", "", "A", 1.0,0.0,0.0
        }
    }
    ; objects
}
Connections: {
    C: "OO",20,0
    C: "OO",10,20
    C: "OO",30,20
    ; connections
}
)";
}

std::string binary_fbx(std::string_view text, unsigned version) {
    std::string out = "Kaydara FBX Binary  " + std::string{'\0', '\x1A', '\0'} + bytes_of_one(version);
    std::istringstream lines{std::string{text}};
    write_records(lines, out, version >= 7500 ? 8 : 4);
    return out;
}

Image plain_image(std::uint8_t red, std::uint8_t green, std::uint8_t blue) {
    Image image{.width = 8, .height = 8};
    for (int i = 0; i < 64; ++i) {
        image.rgba.insert(image.rgba.end(), {red, green, blue, 255});
    }
    return image;
}

std::string png_of(const Image& image) {
    return bytes_of(*encode_png(image));
}

std::string jpeg_of(const Image& image) {
    tjhandle encoder = tj3Init(TJINIT_COMPRESS);
    tj3Set(encoder, TJPARAM_QUALITY, 100);
    tj3Set(encoder, TJPARAM_SUBSAMP, TJSAMP_444);
    unsigned char* data = nullptr;
    std::size_t size = 0;
    tj3Compress8(encoder, image.rgba.data(), image.width, 0, image.height, TJPF_RGBA, &data, &size);
    std::string bytes{data, data + size};
    tj3Free(data);
    tj3Destroy(encoder);
    return bytes;
}

std::string webp_of(const Image& image) {
    std::uint8_t* data = nullptr;
    const std::size_t size =
        WebPEncodeLosslessRGBA(image.rgba.data(), image.width, image.height, image.width * 4, &data);
    std::string bytes{data, data + size};
    WebPFree(data);
    return bytes;
}

} // namespace crushform::test
