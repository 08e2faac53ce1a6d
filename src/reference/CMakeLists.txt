foreach(package embree TBB)
  find_package(${package} CONFIG REQUIRED)
endforeach()

farfield_layer(reference farfield_renderer)
target_link_libraries(farfield_reference PRIVATE embree TBB::tbb)
target_compile_definitions(farfield_reference PRIVATE FARFIELD_VERSION="${PROJECT_VERSION}")
