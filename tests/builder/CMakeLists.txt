find_package(httplib CONFIG REQUIRED)
farfield_tests(builder farfield_builder httplib::httplib)
target_compile_definitions(builder_tests PRIVATE FARFIELD_PROGRAM="$<TARGET_FILE:farfield>")
add_dependencies(builder_tests farfield)
