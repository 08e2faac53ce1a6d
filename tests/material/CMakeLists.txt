find_package(httplib CONFIG REQUIRED)
farfield_tests(material farfield_build httplib::httplib)
