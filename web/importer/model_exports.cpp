// What src/bake/model.ts calls. Each request is the path of a model.
#include <emscripten.h>

#include "core/native/file.h"
#include "import/model/gltf/gltf_model.h"
#include "import/model/model_file.h"
#include "import/web/host.h"

namespace farfield::import {
namespace {

Result<HostValue> convert(const std::string& path) {
  FF_TRY(const world::Model model, readModel(path));
  // They fill the largest storage buffer that every WebGPU device binds.
  constexpr size_t kMaxVertices = 4'000'000;
  if (model.vertices.size() > kMaxVertices)
    return fail(path, ": it has more than ", kMaxVertices, " vertices. Export a simpler one.");
  const std::string converted = "/tmp/model";
  FF_CHECK(writeFile(converted, world::encodeModel(model)));
  return HostValue(converted);
}

}  // namespace

/// The addresses of the files that it names.
extern "C" EMSCRIPTEN_KEEPALIVE const char* listFiles(const char* request) {
  ModelFolder folder(HostValue::parse(request).get<std::string>());
  return replyWith(HostValue(filesNamedByGltf(folder)));
}

/// The path of a file with the model as a site stores it.
extern "C" EMSCRIPTEN_KEEPALIVE const char* convertModel(const char* request) {
  return replyWith(convert(HostValue::parse(request)));
}

}  // namespace farfield::import
