#include <unordered_map>

#include "engine/open_world.h"
#include "renderer/api/world_state.h"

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

Json describeWorld() {
  const WorldInfo& info = opened.world->info();
  const world::Manifest& manifest = opened.world->state().site.manifest();
  const auto credit = [](const WorldInfo::Credit& c) {
    return Json::object({{"title", c.title}, {"author", c.author}, {"license", c.license}, {"url", c.url}});
  };
  const auto prop = [](const WorldInfo::Prop& p) {
    return Json::object({{"name", p.name}, {"low", p.low}, {"high", p.high}});
  };
  return Json::object({{"title", info.title},
                       {"low", info.low},
                       {"high", info.high},
                       {"start", jsonOf(info.start)},
                       {"georeferenced", info.georeferenced},
                       {"hasTour", info.hasTour},
                       {"hasNames", bool(manifest.edits.annotations)},
                       {"scenarios", Json::array(manifest.scenarios, [](const auto& one) { return Json(one.name); })},
                       {"species", Json::array(info.species, [](const std::string& name) { return Json(name); })},
                       {"materials", Json::array(info.materials, [](const std::string& name) { return Json(name); })},
                       {"props", Json::array(info.props, prop)},
                       {"credits", Json::array(info.credits, credit)}});
}

// Queries answer in doubles, which src/queries.ts reads. Printing and parsing them would cost ten times the query.
using Numbers = std::vector<double>;

void append(Numbers& numbers, const Vec3& v) { numbers.insert(numbers.end(), {v.x, v.y, v.z}); }

void append(Numbers& numbers, const Ground& ground) {
  append(numbers, ground.position);
  append(numbers, ground.normal);
}

void append(Numbers& numbers, const Water& water) {
  numbers.insert(numbers.end(), {water.level, water.depth});
  append(numbers, water.current);
}

void append(Numbers& numbers, const PlacedTree& tree) {
  append(numbers, tree.position);
  numbers.insert(numbers.end(), {double(tree.species), tree.height, tree.crownRadius, tree.trunkRadius, tree.yaw});
}

void append(Numbers& numbers, const Projection& point) {
  numbers.insert(numbers.end(), {point.u, point.v, point.distance, double(point.inView), double(point.hidden)});
}

template <class T>
void append(Numbers& numbers, const std::vector<T>& items) {
  for (const T& item : items) append(numbers, item);
}

void append(Numbers& numbers, const Pick& pick) {
  append(numbers, pick.position);
  if (pick.tree) append(numbers, *pick.tree);
}

template <class T>
void append(Numbers& numbers, const std::optional<T>& value) {
  if (value) append(numbers, *value);
}

template <class T>
void answerInBytes(Ticket ticket, const std::vector<T>& values) {
  answer(ticket, Json(), {reinterpret_cast<const uint8_t*>(values.data()), values.size() * sizeof(T)});
}

auto answering(Ticket ticket) {
  return [ticket](const auto& result) {
    if (!result) return answer(ticket, result.error());
    Numbers numbers;
    append(numbers, *result);
    answerInBytes(ticket, numbers);
  };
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
    answer(ticket, describeWorld());
  });
}

/// Replaces the world with the one of this manifest, at the same view. The renderer goes, and its queries are dropped.
FF_EXPORT Reply reopenWorld(const uint8_t* bytes, size_t size) {
  auto manifest = world::decodeManifest({bytes, size});
  if (!manifest) return reply(manifest.error());
  opened.renderer.reset();
  opened.world = std::make_shared<World>(std::make_unique<World::State>(kSource, *std::move(manifest)));
  if (opened.controls) opened.controls->setWorld(opened.world);
  return reply(describeWorld());
}

FF_EXPORT Reply retryFiles() {
  opened.world->retry();
  return nullptr;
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

/// For `Wasm.numbers`.
FF_EXPORT const double* groundNow(double x, double z) {
  static Numbers numbers;
  numbers.clear();
  append(numbers, opened.world->groundNow(x, z));
  return numbers.empty() ? nullptr : numbers.data();
}

/// The same.
FF_EXPORT const double* isShelteredNow(double x, double y, double z) {
  static double answer;
  const auto sheltered = opened.world->isShelteredNow({x, y, z});
  answer = sheltered.value_or(false) ? 1 : 0;
  return sheltered ? &answer : nullptr;
}

FF_EXPORT void waterAt(Ticket ticket, double x, double z) { opened.world->waterAt(x, z, answering(ticket)); }

/// For `Wasm.numbers`. On dry ground the depth is zero.
FF_EXPORT const double* waterNow(double x, double z) {
  static Numbers numbers;
  numbers.clear();
  if (const auto water = opened.world->waterNow(x, z)) append(numbers, water->value_or(Water()));
  return numbers.empty() ? nullptr : numbers.data();
}

FF_EXPORT void raycast(Ticket ticket, double x, double y, double z, double dx, double dy, double dz, double reach) {
  opened.world->raycast({x, y, z}, {dx, dy, dz}, reach, answering(ticket));
}

FF_EXPORT void treesNear(Ticket ticket, double x, double z, double radius) {
  opened.world->treesNear(x, z, radius, answering(ticket));
}

FF_EXPORT void pick(Ticket ticket, double u, double v) {
  opened.renderer->pick(u, v, [ticket](const Result<std::optional<Pick>>& picked) {
    if (!picked || !*picked || !(*picked)->solid) return answering(ticket)(picked);
    const Pick& pick = **picked;
    answer(ticket,
           Json::object(
               {{"position", pick.position},
                {"tree", Json()},
                {"solid", Json::object({{"type", std::array{"bridge", "prop", "building"}[size_t(pick.solid->type)]},
                                        {"id", pick.solid->id},
                                        {"model", pick.solid->model}})}}));
  });
}

FF_EXPORT void project(Ticket ticket, const Vec3* points, size_t size) {
  opened.renderer->project({points, size / sizeof(Vec3)}, answering(ticket));
}

FF_EXPORT Reply projectNow(double x, double y, double z) {
  const auto projection = opened.renderer->projectNow({x, y, z});
  if (!projection) return reply(projection.error());
  Numbers numbers;
  append(numbers, *projection);
  return reply(Json::array(numbers, [](double number) { return Json(number); }));
}

FF_EXPORT void overview(Ticket ticket, int columns, int rows) {
  opened.world->overview(columns, rows, [ticket](const Result<std::vector<float>>& heights) {
    if (!heights) return answer(ticket, heights.error());
    answerInBytes(ticket, *heights);
  });
}

FF_EXPORT void dryLandOverview(Ticket ticket, int columns, int rows) {
  opened.world->dryLandOverview(columns, rows, [ticket](const Result<std::vector<uint8_t>>& dry) {
    if (!dry) return answer(ticket, dry.error());
    answerInBytes(ticket, *dry);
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
