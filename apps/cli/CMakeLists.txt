foreach(package CLI11 indicators)
  find_package(${package} CONFIG REQUIRED)
endforeach()

add_executable(farfield)
farfield_add_sources(farfield ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(farfield PRIVATE ${PROJECT_SOURCE_DIR}/apps)
target_compile_definitions(farfield PRIVATE FARFIELD_VERSION="${PROJECT_VERSION}")
target_link_libraries(farfield PRIVATE farfield_builder farfield_reference CLI11::CLI11 indicators::indicators)

# A group of commands that needs more says so in its own folder.
file(GLOB needs CONFIGURE_DEPENDS */needs.cmake)
foreach(file ${needs})
  include(${file})
endforeach()
