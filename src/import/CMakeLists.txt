foreach(package GDAL OpenEXR assimp draco meshoptimizer nlohmann_json tomlplusplus TBB libdeflate)
  find_package(${package} CONFIG REQUIRED)
endforeach()
find_package(CURL REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

farfield_layer(import farfield_world TBB::tbb nlohmann_json::nlohmann_json meshoptimizer::meshoptimizer)
target_link_libraries(farfield_import PUBLIC GDAL::GDAL tomlplusplus::tomlplusplus
  PRIVATE OpenEXR::OpenEXR assimp::assimp draco::draco CURL::libcurl OpenSSL::Crypto libdeflate::libdeflate_shared)
