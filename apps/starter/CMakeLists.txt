add_executable(farfield-starter)
farfield_add_sources(farfield-starter ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(farfield-starter PRIVATE farfield_builder farfield_starter)

# The set depends on these sources and not on the program, which is linked again after any change to the engine.
set(src ${PROJECT_SOURCE_DIR}/src)
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS *.cpp ${src}/starter/* ${src}/builder/starter/* ${src}/builder/material/*
  ${src}/builder/species/species_models.cpp ${src}/world/manifest.*)
set(stamp ${CMAKE_CURRENT_BINARY_DIR}/made)
set(folder ${PROJECT_BINARY_DIR}/share/farfield/starter)
add_custom_command(OUTPUT ${stamp} BYPRODUCTS ${folder}/world.farfield DEPENDS ${inputs}
  COMMAND farfield-starter ${folder}
  COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
  COMMENT "Growing and baking the starter set")
add_custom_target(starter_set ALL DEPENDS ${stamp})
