farfield_tests(gpu)
