name: crushform
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Compilers and checks
  - cxx-compiler=2.0
  - gxx=15
  - clangxx=22
  - clang-tools=22
  - cmake=4
  - ninja=1.13
  - ccache=4
  - pkg-config=0.29
  - shellcheck=0.11
  - gtest=1.18
  - nodejs=26
  - glslang=16
  - xdotool=4
  # Core
  - libhwy=1.4
  - glm=1.0
  - zstd=1.5
  # Rigging and assets
  - meshoptimizer=1.0
  - assimp=6.0
  - draco=1.5
  - nlohmann_json=3.12
  - tomlplusplus=3.3
  - libpng=1.6
  - zlib=1.3
  - libjpeg-turbo=3
  - libwebp=1.6
  # Physics
  - jolt-physics=5.5
  # Pictures
  - epoxy=1.5
  - libegl-devel=1.7
  - libgl-devel=1.7
  - mesalib=26
  - freetype=2.14
  - font-ttf-dejavu-sans-mono=2.37
  # Command line
  - cli11=2.7
  # The server
  - asio=1.36
  - libsodium=1.0
  # The sandbox
  - sdl2=2.32
  - imgui=1.92
