find_package(Python3 REQUIRED)
add_test(NAME docs COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/docs_test.py $<TARGET_FILE:farfield>)
