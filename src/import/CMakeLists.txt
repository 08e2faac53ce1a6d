if(EMSCRIPTEN)
  farfield_layer(import farfield_world)
  # The engine has no files and never waits, so it leaves these out. The importer's module has a file system.
  target_sources(farfield_import PRIVATE ../core/native/file.cpp)
  # The parsers of JSON and TOML throw. Heights are many, so here speed comes before size. Without
  # link-time optimisation, a change to the engine does not have all this compiled again.
  target_compile_options(farfield_import PUBLIC -fexceptions -O2 -fno-lto)
  return()
endif()

foreach(package GDAL OpenEXR assimp draco meshoptimizer nlohmann_json tomlplusplus TBB libdeflate)
  find_package(${package} CONFIG REQUIRED)
endforeach()
find_package(CURL REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
# Their own CMake packages want a C compiler.
find_path(FARFIELD_NETCDF_INCLUDE netcdf.h REQUIRED)
find_library(FARFIELD_NETCDF netcdf REQUIRED)
find_library(FARFIELD_HDF5 hdf5 REQUIRED)

farfield_layer(import farfield_world TBB::tbb nlohmann_json::nlohmann_json meshoptimizer::meshoptimizer)
target_link_libraries(farfield_import PUBLIC GDAL::GDAL tomlplusplus::tomlplusplus
  PRIVATE OpenEXR::OpenEXR assimp::assimp draco::draco CURL::libcurl OpenSSL::Crypto libdeflate::libdeflate_shared)
target_include_directories(farfield_import SYSTEM PUBLIC ${FARFIELD_NETCDF_INCLUDE})
target_link_libraries(farfield_import PUBLIC ${FARFIELD_NETCDF} ${FARFIELD_HDF5})
