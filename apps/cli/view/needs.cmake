find_package(httplib CONFIG REQUIRED)
find_package(glfw3 CONFIG REQUIRED)
target_link_libraries(farfield PRIVATE httplib::httplib glfw)
target_compile_definitions(farfield PRIVATE GLFW_INCLUDE_NONE)
