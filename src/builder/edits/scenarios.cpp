#include "builder/edits/scenarios.h"

#include <algorithm>
#include <set>

namespace farfield::builder {
namespace {

constexpr size_t kMostScenarios = 16;

std::set<std::string> switchedLayers(std::span<const ScenarioRecipe> scenarios) {
  std::set<std::string> layers;
  for (const ScenarioRecipe& scenario : scenarios) layers.insert(scenario.layers.begin(), scenario.layers.end());
  return layers;
}

std::set<std::string> hiddenLayers(const editor::EditList& list) {
  std::set<std::string> hidden;
  for (const edits::Edit& edit : list.edits) {
    const auto* layer = std::get_if<edits::Layer>(&edit.action);
    if (layer && layer->hidden) hidden.insert(layer->name);
    if (layer && !layer->hidden) hidden.erase(layer->name);
  }
  return hidden;
}

Status checkScenarios(std::span<const ScenarioRecipe> scenarios, const editor::EditList& list) {
  if (scenarios.size() == 1) {
    return fail("one scenario leaves nothing to switch to. Put another [[scenarios]] table before it, ",
                "with only a name, for the world without its layers.");
  }
  if (scenarios.size() > kMostScenarios)
    return fail("a world may have up to ", kMostScenarios, " scenarios, and this one has ", scenarios.size(), ".");
  std::set<std::string> names, layers;
  for (const edits::Edit& edit : list.edits) {
    const auto* layer = std::get_if<edits::Layer>(&edit.action);
    layers.insert(layer ? layer->name : edit.layer);
  }
  layers.erase("");
  std::string known;
  for (const std::string& layer : layers) known += concat(known.empty() ? "" : ", ", "'", layer, "'");
  for (const ScenarioRecipe& scenario : scenarios) {
    if (scenario.name.empty()) return fail("a scenario has no name. Give each one that visitors will understand.");
    if (!names.insert(scenario.name).second) return fail("two scenarios are named '", scenario.name, "'.");
    for (const std::string& layer : scenario.layers) {
      if (layers.contains(layer)) continue;
      return fail("the scenario '", scenario.name, "' shows the layer '", layer, "', and no edit is in it. ",
                  known.empty() ? "Give its edits that \"layer\"." : concat("The layers are ", known, "."));
    }
  }
  return {};
}

}  // namespace

void blankUnpublished(const Recipe& recipe, editor::EditList& list) {
  std::set<std::string> unpublished = hiddenLayers(list);
  for (const std::string& layer : switchedLayers(recipe.scenarios)) unpublished.erase(layer);
  for (edits::Edit& edit : list.edits) {
    const std::string* id = editor::featureIdOf(edit);
    if (!unpublished.contains(edit.layer) || !(id || editor::brushOf(edit))) continue;
    // It names nothing and stays hidden, but still replaces a feature of its id, and can be removed.
    edit.action = edits::Label{.id = id ? *id : "", .text = "unpublished"};
  }
}

Result<Scenarios> Scenarios::take(const Recipe& recipe, editor::EditList& edits) {
  Scenarios taken;
  // An editor that makes the edits itself shows and hides the layers too.
  if (recipe.scenarios.empty() || !recipe.liveEdits.empty()) return taken;
  FF_CHECK(checkScenarios(recipe.scenarios, edits));
  taken.recipes_ = recipe.scenarios;
  taken.all_ = std::move(edits);
  edits = taken.editsOf(taken.recipes_.front());
  return taken;
}

editor::EditList Scenarios::editsOf(const ScenarioRecipe& scenario) const {
  editor::EditList list = all_;
  std::set<std::string> hidden = switchedLayers(recipes_);
  for (const std::string& layer : scenario.layers) {
    hidden.erase(layer);
    list.edits.push_back({edits::Layer{.name = layer, .hidden = false}});
  }
  for (const std::string& layer : hidden) list.edits.push_back({edits::Layer{.name = layer, .hidden = true}});
  // Hiding a layer would not bring back what it has removed.
  for (edits::Edit& edit : list.edits) {
    if (std::holds_alternative<edits::Remove>(edit.action) && hidden.contains(edit.layer))
      edit = {edits::Layer{.name = edit.layer, .hidden = true}};
  }
  return list;
}

Result<std::vector<world::Scenario>> Scenarios::build(const world::Manifest& first, const world::Manifest& unedited,
                                                      SiteWriter& site, const Progress& progress) const {
  if (!unedited.scenarios.empty())
    progress.note("Of the scenarios of the site that this world starts from, only the first is kept.");
  world::Manifest other = first;
  other.scenarios.clear();
  for (const ScenarioRecipe& recipe : recipes_) other.scenarios.push_back({recipe.name});
  std::vector<world::Scenario> built = other.scenarios;
  const std::vector<world::FileRef> held = world::filesOf({.edits = first.edits});
  for (size_t i = 1; i < built.size(); ++i) {
    auto stored = buildEdits(editsOf(recipes_[i]), unedited, site, progress, Checkpointing::Off);
    if (!stored) return stored.error().in(concat("the scenario '", built[i].name, "'"));
    other.edits = *std::move(stored);
    FF_TRY(built[i].manifest, site.add(world::encodeManifest(other)));
    built[i].files = world::filesOf({.edits = other.edits});
    std::erase_if(built[i].files, [&](const world::FileRef& file) { return std::ranges::count(held, file) > 0; });
  }
  return built;
}

}  // namespace farfield::builder
