farfield_layer(core)
target_compile_features(farfield_core PUBLIC cxx_std_20)
# Otherwise FlexBuffers needs its compiled library, to parse numbers out of strings, which records never do.
target_compile_definitions(farfield_core PUBLIC FLATBUFFERS_LOCALE_INDEPENDENT=0)
target_include_directories(farfield_core PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)

# The header-only libraries are linked into a folder of their own, so that the web build sees no native header.
set(portable ${PROJECT_BINARY_DIR}/portable)
file(MAKE_DIRECTORY ${portable})
set(libraries glm flatbuffers nlohmann xxhash.h)
if(EMSCRIPTEN)
  list(APPEND libraries toml++)
endif()
foreach(library ${libraries})
  find_path(FARFIELD_${library}_PARENT ${library} HINTS $ENV{CONDA_PREFIX}/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${FARFIELD_${library}_PARENT}/${library} ${portable}/${library} SYMBOLIC)
endforeach()
target_include_directories(farfield_core SYSTEM PUBLIC $<BUILD_INTERFACE:${portable}>)

if(NOT EMSCRIPTEN)
  find_library(FARFIELD_WEBP webp REQUIRED)
  target_link_libraries(farfield_core PRIVATE ${FARFIELD_WEBP} ${CMAKE_DL_LIBS})
endif()

# Each NAME.layout.wgsl becomes NAME.layout.h, so that a layout has one definition.
set(root ${PROJECT_SOURCE_DIR}/src)
file(GLOB_RECURSE layouts CONFIGURE_DEPENDS ${root}/*.layout.wgsl)
set(translate ${PROJECT_SOURCE_DIR}/cmake/wgsl_layout.cmake)
foreach(layout ${layouts})
  file(RELATIVE_PATH header ${root} ${layout})
  string(REGEX REPLACE "wgsl$" "h" header ${FARFIELD_GENERATED}/${header})
  add_custom_command(OUTPUT ${header} DEPENDS ${layout} ${translate}
    COMMAND ${CMAKE_COMMAND} -DINPUT=${layout} -DOUTPUT=${header} -P ${translate})
  target_sources(farfield_core PRIVATE ${header})
endforeach()
target_include_directories(farfield_core SYSTEM PUBLIC $<BUILD_INTERFACE:${FARFIELD_GENERATED}>)
farfield_cold_sources(settings.cpp)
