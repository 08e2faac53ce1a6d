farfield_tests(forest farfield_reference farfield_builder)
target_sources(forest_tests PRIVATE ../impostor/shapes.cpp)
