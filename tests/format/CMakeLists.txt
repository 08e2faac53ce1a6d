farfield_tests(format farfield_stream)
target_compile_definitions(format_tests PRIVATE FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
