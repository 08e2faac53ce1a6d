#include "engine/open_world.h"
#include "renderer/api/world_state.h"
#include "world/edits/edit_codec.h"

// What the editor's module needs of the engine, by way of src/editing.ts.

namespace farfield::bridge {

/// Answers with the text of the site's features, or of its labels and tracks alone.
FF_EXPORT void storedFeatures(Ticket ticket, bool annotations) {
  struct Loading {
    stream::Request request;
    std::optional<Bytes> bytes;
  };
  World::State& world = opened.world->state();
  const world::StoredEdits& stored = world.site.manifest().edits;
  const world::FileRef& file = annotations ? stored.annotations : stored.features;
  if (!file) return answer(ticket, Json());
  const auto loading = std::make_shared<Loading>();
  loading->request = world.site.load(file, stream::kFirstPicture, [&into = loading->bytes](Bytes bytes) {
    into = std::move(bytes);
    return Status();
  });
  world.ask<Bytes>([loading] { return loading->bytes; },
                   [ticket](const Result<Bytes>& bytes) {
                     if (!bytes) return answer(ticket, bytes.error());
                     answer(ticket, Json(), *bytes);
                   });
}

/// Answers with a byte once more files may have come, or at once with none if none is on its way.
FF_EXPORT void moreFiles(Ticket ticket) {
  World::State& world = opened.world->state();
  if (world.site.idle()) return answer(ticket, Json());
  world.queries.emplace_back([ticket](bool /*lastChance*/) {
    answer(ticket, Json(), Bytes{1});
    return true;
  });
}

/// Gives the lowest and highest that the ground can now be.
FF_EXPORT Reply revise(const uint8_t* bytes, size_t size) {
  World::State& world = opened.world->state();
  const auto revision = world::decodeRevision(world.site.manifest(), {bytes, size});
  if (!revision) return reply(revision.error());
  world.revise(*revision);
  return reply(Json::object({{"low", world.info.low}, {"high", world.info.high}}));
}

FF_EXPORT Reply getRule(bool ofSpecies, size_t index) {
  const auto rule = opened.world->rule(ofSpecies ? Ruled::Species : Ruled::Material, index);
  if (!rule) return reply(rule.error());
  return reply(Json::array(
      std::array<Json, 6>{rule->lowest, rule->highest, rule->flattest, rule->steepest, rule->density, rule->treeLine}));
}

FF_EXPORT Reply setRule(bool ofSpecies, size_t index, double lowest, double highest, double flattest, double steepest,
                        double density, double treeLine) {
  return reply(opened.world->setRule(ofSpecies ? Ruled::Species : Ruled::Material, index,
                                     {lowest, highest, flattest, steepest, density, treeLine}));
}

}  // namespace farfield::bridge
