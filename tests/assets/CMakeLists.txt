# The tests make their packed files with these libraries' encoders.
find_package(draco REQUIRED)
find_package(libjpeg-turbo 3 REQUIRED)
find_package(meshoptimizer REQUIRED)

crushform_test(assets crushform::assets draco::draco libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer ${WEBP_LIBRARY})
target_include_directories(test_assets SYSTEM PRIVATE ${WEBP_INCLUDE_DIR})
