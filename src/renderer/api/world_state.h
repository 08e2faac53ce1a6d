#pragma once

#include "farfield/world.h"
#include "stream/site.h"

namespace farfield {

struct World::State {
  State(const std::shared_ptr<Source>& source, world::Manifest manifest);

  /// Calls `done` with the first value that `attempt` gives, trying again after each update.
  template <class T>
  void ask(std::function<std::optional<T>()> attempt, Answer<T> done) {
    Query query = [attempt = std::move(attempt), done = std::move(done)](bool lastChance) {
      if (auto answer = attempt()) {
        done(*std::move(answer));
        return true;
      }
      if (lastChance) done(fail("a file that this query needs could not be loaded"));
      return lastChance;
    };
    if (!query(false)) queries.push_back(std::move(query));
  }
  void answerQueries();
  void revise(const world::Revision& revision);

  /// The nearest first. Nothing while a file that they need is not at hand.
  std::optional<std::vector<PlacedTree>> treesNear(dvec2 centre, double radius);

  /// True once it has answered.
  using Query = std::function<bool(bool lastChance)>;

  stream::Site site;
  WorldInfo info;
  std::vector<Query> queries;
  /// Null until the first edit, and in the browser.
  struct Editing;
  std::shared_ptr<Editing> editing;
  /// Set while there is a renderer; see Terrain::ceilingAt.
  std::function<std::optional<double>(dvec2)> drawnCeiling;
};

inline dvec2 xz(const Vec3& v) { return {v.x, v.z}; }

/// Also false for a number so large that its square is not.
inline bool isFinite(const Vec3& v) { return std::isfinite(v.x * v.x + v.y * v.y + v.z * v.z); }

}  // namespace farfield
