# The WebAssembly modules: the engine; and the editor, the colliders, the labs with the baker, the importer of models and the builder,
# which pages load on demand.

function(farfield_module name)
  add_executable(${name})
  farfield_add_sources(${name} ${CMAKE_CURRENT_SOURCE_DIR}/${name})
  target_link_libraries(${name} PRIVATE farfield_bridge)
  set_target_properties(${name} PROPERTIES SUFFIX .mjs)
  target_link_options(${name} PRIVATE --no-entry -Wno-version-check -Wno-deprecated
    -sUSE_WEBGPU -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sINCOMING_MODULE_JS_API=instantiateWasm
    -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=WebGPU,HEAPU8,HEAPF64,UTF8ToString,stringToNewUTF8)
endfunction()

add_library(farfield_bridge OBJECT)
farfield_add_sources(farfield_bridge ${CMAKE_CURRENT_SOURCE_DIR}/bridge)
target_include_directories(farfield_bridge PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(farfield_bridge PUBLIC farfield_renderer)

farfield_module(engine)
target_compile_options(engine PRIVATE -Oz)
# Functions in the order of their names compress better. The symbol map is what keeps the names until then.
target_link_options(engine PRIVATE -Oz --emit-symbol-map -sBINARYEN_EXTRA_PASSES=reorder-functions-by-name)
# With a table of shaders of its own, it does not link the whole one.
farfield_add_sources(engine ${PROJECT_SOURCE_DIR}/src/gpu/library)
target_compile_definitions(engine PRIVATE FARFIELD_ONLY_WORLD_SHADERS)
set(short ${CMAKE_CURRENT_BINARY_DIR}/short)
file(MAKE_DIRECTORY ${short})
add_custom_command(OUTPUT ${short}/shaders.inc DEPENDS farfield_gpu shorten_shaders.py
  COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/shorten_shaders.py ${FARFIELD_GENERATED}/shaders.inc ${short}/shaders.inc)
target_sources(engine PRIVATE ${short}/shaders.inc)
target_include_directories(engine PRIVATE ${short})
farfield_module(editor)
farfield_module(colliders)
farfield_module(labs)

add_library(farfield_borrowed OBJECT)
farfield_add_sources(farfield_borrowed ${CMAKE_CURRENT_SOURCE_DIR}/borrowed)
target_link_libraries(farfield_borrowed PUBLIC farfield_bridge)
target_link_libraries(editor PRIVATE farfield_borrowed)
target_link_libraries(colliders PRIVATE farfield_borrowed)

# A module with a file system, whose C++ waits for the services of src/import. `layer` is what it links.
function(farfield_tool_module name layer)
  add_executable(${name})
  farfield_add_sources(${name} ${CMAKE_CURRENT_SOURCE_DIR}/${name})
  target_link_libraries(${name} PRIVATE ${layer})
  set_target_properties(${name} PROPERTIES SUFFIX .mjs)
  target_link_options(${name} PRIVATE --no-entry -Wno-version-check -Wno-deprecated -fexceptions
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFORCE_FILESYSTEM -sDYNAMIC_EXECUTION=0
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -sINCOMING_MODULE_JS_API=instantiateWasm
    -sASYNCIFY -sASYNCIFY_STACK_SIZE=1048576 ${ARGN})
endfunction()

farfield_tool_module(importer farfield_import -sEXPORTED_RUNTIME_METHODS=FS,ccall)
farfield_tool_module(builder farfield_builder -sUSE_WEBGPU -sEXPORTED_RUNTIME_METHODS=FS,ccall,WebGPU)
