find_package(httplib CONFIG REQUIRED)
farfield_tests(material farfield_builder httplib::httplib)
