farfield_tests(map farfield_builder)
add_dependencies(map_tests starter_set)
