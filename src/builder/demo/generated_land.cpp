#include "builder/demo/generated_land.h"

#include "builder/demo/land_forms.h"
#include "core/hash.h"
#include "import/parallel.h"

namespace farfield::builder {
namespace {

/// Raise it when the same keys give other land, so that earlier builds are not reused.
constexpr uint64_t kLandRevision = 1;
constexpr double kUsualSize = 8192;
/// Smaller land is a scale model of land this wide, with the same slopes.
constexpr double kLeastErodedWidth = 8192;

class ErodedLand {
 public:
  ErodedLand(const std::string& form, double size, uint32_t seed, Progress progress)
      : width_(float(std::max(size, kLeastErodedWidth))),
        scale_(float(size) / width_),
        cells_(size > 4096   ? 1024
               : size > 1024 ? 512
                             : 256),
        seed_(hash(seed)),
        form_(landForm(form, width_, seed_)),
        progress_(std::move(progress)) {}

  [[nodiscard]] const LandForm& form() const { return form_; }
  [[nodiscard]] int cells() const { return cells_; }

  /// From any thread.
  float heightAt(dvec2 position) {
    import::callOnce(eroded_, [&] {
      progress_.step("Eroding the land", 0);
      heights_ = erodeLandscape(form_.bedrockAt, width_, cells_, seed_);
      progress_.step("Eroding the land", 1);
    });
    const vec2 place = vec2(position) / scale_;
    return form_.altitude +
           scale_ * (sampleHeights(heights_, (place / width_ + 0.5f) * float(cells_)) + form_.bedAt(place));
  }

 private:
  float width_, scale_;
  int cells_;
  uint32_t seed_;
  LandForm form_;
  Progress progress_;
  import::OnceFlag eroded_{};
  Raster<float> heights_;
};

}  // namespace

Recipe generatedLand(const LandRecipe& land, const Progress& progress) {
  const double size = land.size.value_or(kUsualSize);
  const auto eroded = std::make_shared<ErodedLand>(land.form, size, land.seed.value_or(1), progress);
  const Field heights{[eroded](dvec2 position) { return eroded->heightAt(position); }, size / eroded->cells(),
                      hashBytes(world::encodeRecord(land), kLandRevision)};
  Recipe recipe{.title = land.form,
                .terrain = {.detail = eroded->form().detail, .generated = heights, .generatedSize = dvec2(size)}};
  recipe.title[0] = char(recipe.title[0] - 'a' + 'A');
  if (eroded->form().flooded) recipe.climate.waterLevel = eroded->form().altitude;
  // The valley's lakes lie apart, and the hollows of any of them are meant to be wet.
  recipe.climate.floodHollows = true;
  return recipe;
}

}  // namespace farfield::builder
