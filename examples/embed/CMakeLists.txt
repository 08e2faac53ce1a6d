cmake_minimum_required(VERSION 3.25)
project(embed LANGUAGES CXX)

# From the unpacked archive: -DCMAKE_PREFIX_PATH=FOLDER. From source: -DFARFIELD_GIT=URL.
if(FARFIELD_GIT)
  include(FetchContent)
  FetchContent_Declare(farfield GIT_REPOSITORY ${FARFIELD_GIT} GIT_TAG origin/HEAD)
  FetchContent_MakeAvailable(farfield)
else()
  find_package(farfield REQUIRED)
endif()

add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE farfield::farfield)
