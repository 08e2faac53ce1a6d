// How src/bake hands a model to the baker.
#include "labs/impostor/subject.h"
#include "labs/lab.h"
#include "world/manifest.h"

namespace farfield::labs {

Subject& subject() {
  static Subject instance;
  return instance;
}

/// Frees its GPU memory, which matters on a device that the host goes on using.
FF_EXPORT bridge::Reply impostorForgetModel() {
  subject() = {};
  return nullptr;
}

/// The name and the model's file of each species of a site.
FF_EXPORT bridge::Reply impostorListSpecies(const uint8_t* file, size_t bytes) {
  const auto manifest = world::decodeManifest({file, bytes});
  if (!manifest) return bridge::reply(manifest.error());
  return bridge::reply(bridge::Json::array(manifest->species, [](const world::Species& species) {
    return bridge::Json::object({{"name", species.name}, {"file", species.model.name()}});
  }));
}

/// As a site stores it, or the importer gives it.
FF_EXPORT bridge::Reply impostorTakeModel(const uint8_t* file, size_t bytes) {
  auto model = world::decodeModel({file, bytes});
  if (!model) return bridge::reply(model.error());
  subject().model = *std::move(model);
  return nullptr;
}

FF_EXPORT bridge::Reply impostorUploadModel() {
  subject().onGpu.emplace(device(), subject().model, impostor::kWholeImages);
  return nullptr;
}

FF_EXPORT bridge::Reply impostorModelIsReady() {
  const Status status = subject().onGpu->status();
  return status ? bridge::reply(bridge::Json(subject().onGpu->ready())) : bridge::reply(status);
}

}  // namespace farfield::labs
