farfield_tests(core farfield_world)
