foreach(package GTest rapidcheck)
  find_package(${package} CONFIG REQUIRED)
endforeach()

add_library(test_support STATIC)
farfield_add_sources(test_support ${CMAKE_CURRENT_SOURCE_DIR}/support)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC farfield_gpu farfield_world GTest::gtest GTest::gmock)

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
