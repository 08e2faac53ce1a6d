#pragma once

#include "physics/scenery.h"
#include "stream/site.h"

namespace farfield::physics {

/// The site must outlive it.
class SiteScenery final : public Scenery {
 public:
  explicit SiteScenery(stream::Site& site) : site_(site) {}

  [[nodiscard]] const world::Manifest& manifest() const override { return site_.manifest(); }
  world::TileSource& tiles() override { return site_; }
  std::optional<std::vector<world::Tree>> treesIn(const Region& region) override;
  std::optional<std::vector<vec3>> trianglesOf(ModelKey model, float tolerance) override;
  std::optional<world::Change> change(uint32_t serial) override { return site_.change(serial); }

 private:
  stream::Site& site_;
};

}  // namespace farfield::physics
