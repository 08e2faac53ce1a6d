farfield_tests(editing farfield_builder farfield_reference)
target_sources(editing_tests PRIVATE ../impostor/shapes.cpp)
