#include "sections.hpp"

#include <crushform/assets.hpp>

#include <cstdio>

int main(int argc, char** argv) {
    if (argc != 2) {
        std::fputs("usage: make_sedan OUTPUT.glb\n", stderr);
        return 2;
    }
    sedan::Assembly assembly;
    sedan::add_panels(assembly);
    sedan::add_linings(assembly);
    sedan::add_fittings(assembly);
    sedan::add_chassis(assembly);
    sedan::add_wheels(assembly);
    sedan::add_cabin(assembly);
    sedan::add_bays(assembly);

    const auto bytes = crushform::encode_glb(assembly.model());
    if (!bytes) {
        std::fprintf(stderr, "%s\n", bytes.error().message.c_str());
        return 1;
    }
    if (const auto written = crushform::write_file(argv[1], *bytes); !written) {
        std::fprintf(stderr, "%s\n", written.error().message.c_str());
        return 1;
    }
    return 0;
}
