#pragma once

#include <utility>

#include "renderer/api/world_state.h"
#include "support/memory_site.h"
#include "support/results.h"

namespace farfield::test {

/// A site whose data files come only when the test lets them.
class LateSite {
 public:
  explicit LateSite(const TerrainSketch& sketch) : files(sketch) {}

  std::shared_ptr<World> open() {
    return world_ = std::make_shared<World>(std::make_unique<World::State>(gate_, files.manifest));
  }

  /// Delivers what has been asked for so far, as one frame of a second would.
  void deliver() {
    world_->update(++seconds_);
    for (auto& [name, done] : std::exchange(gate_->waiting, {})) files.fetch(0, name, done);
    world_->update(++seconds_);
  }

  MemorySite files;

 private:
  struct Gate final : Source {
    void fetch(uint32_t /*id*/, const std::string& name, Done done) override { waiting.emplace_back(name, done); }

    std::vector<std::pair<std::string, Done>> waiting;
  };

  std::shared_ptr<Gate> gate_ = std::make_shared<Gate>();
  std::shared_ptr<World> world_;
  double seconds_ = 0;
};

}  // namespace farfield::test
