farfield_tests(core)
