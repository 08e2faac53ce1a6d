#include <unordered_map>

#include "engine/open_world.h"

namespace farfield::bridge {
namespace {

// clang-format off
EM_JS(void, startFetch, (uint32_t id, const char* name), { Module.source.fetch(id, UTF8ToString(name)); });
EM_JS(void, cancelFetch, (uint32_t id), { Module.source.cancel(id); });
EM_JS(void, reportDamage, (const char* name), { Module.source.damaged(UTF8ToString(name)); });
// clang-format on

/// The other half of src/source.ts.
class PageSource final : public Source {
 public:
  void fetch(uint32_t id, const std::string& name, Done done) override {
    pending_[id] = std::move(done);
    startFetch(id, name.c_str());
  }
  void cancel(uint32_t id) override {
    if (pending_.erase(id) > 0) cancelFetch(id);
  }
  void damaged(const std::string& name) override { reportDamage(name.c_str()); }

  void finish(uint32_t id, Result<Bytes> result) {
    if (const auto request = pending_.extract(id)) request.mapped()(std::move(result));
  }

 private:
  std::unordered_map<uint32_t, Done> pending_;
};

const auto kSource = std::make_shared<PageSource>();

Json jsonOf(const WorldInfo& info) {
  const auto credit = [](const WorldInfo::Credit& c) {
    return Json::object({{"title", c.title}, {"author", c.author}, {"license", c.license}, {"url", c.url}});
  };
  return Json::object({{"title", info.title},
                       {"low", info.low},
                       {"high", info.high},
                       {"start", bridge::jsonOf(info.start)},
                       {"georeferenced", info.georeferenced},
                       {"hasTour", info.hasTour},
                       {"species", Json::array(info.species, [](const std::string& name) { return Json(name); })},
                       {"credits", Json::array(info.credits, credit)}});
}

Json jsonOf(const Ground& ground) { return Json::object({{"position", ground.position}, {"normal", ground.normal}}); }

Json jsonOf(const PlacedTree& tree) {
  return Json::object({{"position", tree.position},
                       {"species", opened.world->info().species[tree.species]},
                       {"height", tree.height},
                       {"crownRadius", tree.crownRadius},
                       {"trunkRadius", tree.trunkRadius},
                       {"yaw", tree.yaw}});
}

Json jsonOf(const std::vector<PlacedTree>& trees) {
  return Json::array(trees, [](const PlacedTree& tree) { return jsonOf(tree); });
}

Json jsonOf(const Pick& pick) {
  return Json::object({{"position", pick.position}, {"tree", pick.tree ? jsonOf(*pick.tree) : Json()}});
}

template <class T>
Json jsonOf(const std::optional<T>& value) {
  return value ? jsonOf(*value) : Json();
}

auto answering(Ticket ticket) {
  return [ticket](const auto& result) { answer(ticket, result ? Result<Json>(jsonOf(*result)) : result.error()); };
}

}  // namespace

FF_EXPORT Reply fetched(uint32_t id, const uint8_t* bytes, size_t size) {
  kSource->finish(id, Bytes(bytes, bytes + size));
  return nullptr;
}

FF_EXPORT Reply fetchFailed(uint32_t id, const char* reason) {
  kSource->finish(id, Error{reason});
  return nullptr;
}

FF_EXPORT void openWorld(Ticket ticket) {
  World::open(kSource, [ticket](const Result<std::shared_ptr<World>>& world) {
    if (!world) return answer(ticket, world.error());
    opened.world = *world;
    opened.camera = opened.world->info().start;
    answer(ticket, jsonOf(opened.world->info()));
  });
}

FF_EXPORT Reply closeWorld() {
  opened.controls.reset();
  opened.renderer.reset();
  opened.world.reset();
  return nullptr;
}

FF_EXPORT Reply updateWorld(double seconds) {
  opened.world->update(seconds);
  return nullptr;
}

FF_EXPORT void groundAt(Ticket ticket, double x, double z) { opened.world->groundAt(x, z, answering(ticket)); }

FF_EXPORT Reply groundNow(double x, double z) { return reply(jsonOf(opened.world->groundNow(x, z))); }

FF_EXPORT void raycast(Ticket ticket, double x, double y, double z, double dx, double dy, double dz, double reach) {
  opened.world->raycast({x, y, z}, {dx, dy, dz}, reach, answering(ticket));
}

FF_EXPORT void treesNear(Ticket ticket, double x, double z, double radius) {
  opened.world->treesNear(x, z, radius, answering(ticket));
}

FF_EXPORT void pick(Ticket ticket, double u, double v) { opened.renderer->pick(u, v, answering(ticket)); }

FF_EXPORT void overview(Ticket ticket, int columns, int rows) {
  opened.world->overview(columns, rows, [ticket](const Result<std::vector<float>>& heights) {
    if (!heights) return answer(ticket, heights.error());
    answer(ticket, Json(), {reinterpret_cast<const uint8_t*>(heights->data()), heights->size() * sizeof(float)});
  });
}

FF_EXPORT Reply lonLatOf(double x, double z) {
  const auto place = opened.world->lonLatOf(x, z);
  return place ? reply(Json::object({{"lon", place->lon}, {"lat", place->lat}})) : reply(place.error());
}

FF_EXPORT Reply positionOf(double lon, double lat) {
  const auto position = opened.world->positionOf({lon, lat});
  return position ? reply(Json::object({{"x", position->x}, {"z", position->z}})) : reply(position.error());
}

}  // namespace farfield::bridge
