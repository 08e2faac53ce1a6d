farfield_tests(gpu farfield_world)
