foreach(package assimp draco meshoptimizer nlohmann_json)
  find_package(${package} CONFIG REQUIRED)
endforeach()

farfield_tests(models farfield_import assimp::assimp draco::draco)
