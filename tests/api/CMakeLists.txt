farfield_tests(api farfield_renderer)
