#pragma once

#include <gmock/gmock.h>

#include "renderer/api/world_state.h"
#include "solids/native/first_hit.h"
#include "support/memory_site.h"
#include "support/results.h"

namespace farfield::test {

/// Rolling ground, a few tens of metres high.
double hills(dvec2 position);

/// With the materials grass, rock and cobbles, and the species fir and birch by rule and boulder as a spare. It has no
/// maps or models, so it cannot be drawn.
std::shared_ptr<MemorySite> landOf(const TerrainSketch& sketch);

/// A world that is edited and asked through the public API, and whose answers come at once.
class EditedWorld {
 public:
  explicit EditedWorld(const std::shared_ptr<Source>& source);

  Status tryEdit(const std::string& lines, bool together = false);
  void edit(const std::string& lines) { must(tryEdit(lines)); }
  void amend(const std::string& line);
  bool undo();
  bool redo();

  double height(dvec2 position);
  std::vector<PlacedTree> trees(dvec2 centre, double radius);
  world::Painted paint(dvec2 position);
  /// Where a ray first meets the ground, a solid or a trunk.
  world::RayHit hit(dvec3 origin, dvec3 direction);
  /// Where the feet are of one who goes straight on from a camera, at 3 metres a second.
  Vec3 walk(const Camera& start, double seconds);
  /// A hash of every tile of its edits, to the bit.
  uint64_t fingerprint();

  /// Runs a call of the world until it has answered.
  template <class T>
  Result<T> await(const std::function<void(Answer<T>)>& call) {
    std::optional<Result<T>> answer;
    call([&](Result<T> given) { answer = std::move(given); });
    while (!answer) world->update(++seconds_);
    return *std::move(answer);
  }

  std::shared_ptr<World> world;

 private:
  double seconds_ = 0;
};

/// Adds a list's outcome to a site's own edits, as a build does.
void publishInto(const std::shared_ptr<MemorySite>& site, const std::string& lines);

/// So many edits of every kind and size, one to a line, within `reach` metres of the origin.
std::vector<std::string> randomEdits(uint32_t seed, int count, double reach);

std::string joined(std::span<const std::string> lines);

}  // namespace farfield::test

namespace farfield {

inline bool operator==(const PlacedTree& a, const PlacedTree& b) {
  return toGlm(a.position) == toGlm(b.position) && a.species == b.species && a.height == b.height && a.yaw == b.yaw;
}

}  // namespace farfield
