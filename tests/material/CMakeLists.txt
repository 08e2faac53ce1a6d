find_package(httplib CONFIG REQUIRED)
farfield_tests(material farfield_build httplib::httplib)

add_subdirectory(${PROJECT_SOURCE_DIR}/bench/parallax ${PROJECT_BINARY_DIR}/bench/parallax)
