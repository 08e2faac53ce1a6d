find_package(OpenEXR CONFIG REQUIRED)
farfield_tests(elevation farfield_builder OpenEXR::OpenEXR)
