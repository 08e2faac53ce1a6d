find_package(nlohmann_json CONFIG REQUIRED)
farfield_tests(query nlohmann_json::nlohmann_json)
add_dependencies(query_tests farfield)
target_compile_definitions(query_tests PRIVATE FARFIELD_COMMAND="$<TARGET_FILE:farfield>")
