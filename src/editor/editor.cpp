#include "editor/editor.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "editor/changes.h"
#include "editor/list/lines.h"

namespace farfield::editor {
namespace {

/// Of all strokes together. Each takes about six bytes, and as many again while it can be undone.
constexpr double kMostSamples = 4e8;
/// In square metres.
constexpr double kMostWalls = 2e7;

const std::string* idNamedBy(const Edit& edit) {
  const auto* remove = std::get_if<edits::Remove>(&edit.action);
  return remove ? &remove->id : featureIdOf(edit);
}

}  // namespace

Editor::Editor(const world::Manifest& manifest, world::TileSource& tiles, History history)
    : manifest_(manifest),
      source_(tiles),
      history_(history),
      store_(world::EditGrid(manifest.terrain.heights), manifest.edits.packs.empty() ? nullptr : tiles.edits()),
      layout_(manifest, tiles, store_, ancestors_, [this](uint32_t order) { return shown(order); }) {}

Status Editor::adopt(std::string_view lines) {
  FF_TRY(EditList list, readEdits(lines, manifest_.terrain));
  for (Edit& feature : list.edits) {
    FF_CHECK(checkEdit(manifest_, feature, Places::Near));
    const std::string* id = featureIdOf(feature);
    if (!id) return fail("its list of features is damaged");
    if (!id->empty()) ids_[*id] = uint32_t(features_.size());
    layout_.adopt(uint32_t(features_.size()), feature);
    features_.push_back(std::make_shared<const Edit>(std::move(feature)));
  }
  return {};
}

bool Editor::tryKeepFeatures(size_t count) {
  const bool done = attempt([&] {
    for (size_t order = count; order < features_.size(); ++order) {
      setId(*featureIdOf(*features_[order]), std::nullopt);
      define(uint32_t(order), nullptr);
    }
  });
  if (done) features_.resize(count);
  return done;
}

std::optional<std::pair<size_t, Error>> Editor::faultIn(std::span<const Edit> edits, Places places,
                                                        bool amending) const {
  if (amending && steps_.empty()) return std::pair(0, fail("there is no edit to amend."));
  if (steps_.size() + edits.size() > kMostEdits)
    return std::pair(0, fail("a world may have up to ", kMostEdits, " edits."));
  // Whether each is there, where that differs from now.
  std::map<std::string, bool> there;
  if (const std::string* id = amending ? idNamedBy(*steps_.back().edit) : nullptr)
    there[*id] = steps_.back().before != nullptr;
  double samples = 0, walls = 0;
  for (size_t i = 0; i < edits.size(); ++i) {
    if (const Status sound = checkEdit(manifest_, edits[i], places); !sound) return std::pair(i, sound.error());
    if (brushOf(edits[i])) samples += Footprint(store_.grid(), edits[i]).samples();
    if (samples > kMostSamples)
      return std::pair(i, fail("the strokes up to here would take more than ", kMostSamples / 1e6,
                               " million samples. Use fewer, or wider brushes."));
    if (!std::holds_alternative<edits::Road>(edits[i].action)) walls += areaOfWork(edits[i]);
    if (walls > kMostWalls)
      return std::pair(
          i, fail("the edits up to here would take more than ", kMostWalls / 1e6, " square kilometres of walls."));
    const std::string* id = idNamedBy(edits[i]);
    if (!id) continue;
    const bool removes = !featureIdOf(edits[i]);
    if (removes && !there.try_emplace(*id, ids_.contains(*id)).first->second)
      return std::pair(i, fail("id: there is no feature '", *id, "' to remove."));
    there[*id] = !removes;
  }
  return std::nullopt;
}

const Edit* Editor::shown(uint32_t order) const {
  const Edit* feature = order < features_.size() ? features_[order].get() : nullptr;
  return feature && !hidden_.contains(feature->layer) ? feature : nullptr;
}

std::vector<const Edit*> Editor::features() const {
  std::vector<const Edit*> all;
  for (uint32_t order = 0; order < features_.size(); ++order) {
    if (const Edit* feature = shown(order)) all.push_back(feature);
  }
  return all;
}

bool Editor::attempt(const std::function<void()>& work, const std::function<void(double)>& report) {
  work();
  ancestors_.update();
  for (const Region& region : ancestors_.takeReshaped()) layout_.reshape(region);
  const std::vector<std::string> notes = layout_.update(report);
  const auto rollBacks = std::exchange(rollBacks_, {});
  if (!store_.incomplete) {
    notes_.insert(notes_.end(), notes.begin(), notes.end());
    std::map<uint64_t, TilePointer> before = store_.commit();
    if (history_ == History::Kept) revised_.merge(before);
    return true;
  }
  for (const auto& rollBack : std::views::reverse(rollBacks)) rollBack();
  store_.rollBack();
  // It may have kept ground that was missing.
  inHand_.reset();
  return false;
}

void Editor::define(uint32_t order, EditPointer feature) {
  if (order >= features_.size()) features_.resize(order + 1);
  const Edit* held = shown(order);
  const EditPointer before = std::exchange(features_[order], std::move(feature));
  rollBacks_.emplace_back([=, this] {
    features_.resize(std::max<size_t>(features_.size(), order + 1));
    features_[order] = before;
  });
  redefine(order, held);
}

void Editor::redefine(uint32_t order, const Edit* held) {
  layout_.redefine(order, held);
  for (const Edit* feature : {held, shown(order)}) {
    if (feature && isAnnotation(*feature) && history_ == History::Kept) revisedAnnotations_.insert(order);
  }
}

void Editor::setId(const std::string& id, std::optional<uint32_t> order) {
  if (id.empty()) return;
  const auto before = ids_.extract(id);
  if (order) ids_[id] = *order;
  rollBacks_.emplace_back([id, this, was = before ? std::optional(before.mapped()) : std::nullopt] {
    ids_.erase(id);
    if (was) ids_[id] = *was;
  });
}

void Editor::draw(const Edit& stroke, size_t firstPoint, std::map<uint64_t, OwnSheet>& replaced) {
  if (!inHand_) {
    ancestors_.update();
    store_.remember();
    inHand_ = std::make_unique<StrokeInHand>(manifest_, source_, store_, stroke);
  }
  inHand_->draw(stroke, firstPoint, ancestors_, replaced);
}

void Editor::restore(const std::map<uint64_t, OwnSheet>& replaced) {
  for (const auto& [code, sheet] : replaced) ancestors_.setOwn(sheet.key, sheet.own, sheet.ground);
}

void Editor::setHidden(const std::string& layer, bool hidden) {
  if (hidden_.contains(layer) == hidden) return;
  const auto flip = [this, layer] {
    if (hidden_.erase(layer) == 0) hidden_.insert(layer);
  };
  flip();
  rollBacks_.emplace_back(flip);
  for (uint32_t order = 0; order < features_.size(); ++order) {
    if (features_[order] && features_[order]->layer == layer)
      redefine(order, hidden ? features_[order].get() : nullptr);
  }
  redrawLayer(layer);
}

// Only the layer's strokes are drawn again, and the later ones that share a tile with one that is, or read its ground.
void Editor::redrawLayer(const std::string& layer) {
  std::vector<std::pair<size_t, Region>> affected;
  for (size_t i = 0; i < steps_.size(); ++i) {
    const Edit& stroke = *steps_[i].edit;
    if (!brushOf(stroke)) continue;
    const Footprint footprint(store_.grid(), stroke);
    const double margin =
        std::max(2 * footprint.size(), 2 * world::kEditTileCells * store_.grid().cellWidth(footprint.level()));
    const Region region = world::widened(footprint.region(), dvec2(margin));
    const auto meets = [&](const auto& other) { return world::overlap(other.second, region); };
    if (stroke.layer == layer || std::ranges::any_of(affected, meets)) affected.emplace_back(i, region);
  }
  for (const size_t i : affected | std::views::keys | std::views::reverse) restore(steps_[i].replaced);
  for (const size_t i : affected | std::views::keys) {
    rollBacks_.emplace_back([this, i, before = std::exchange(steps_[i].replaced, {})] { steps_[i].replaced = before; });
    inHand_.reset();
    if (!hidden_.contains(steps_[i].edit->layer) && !store_.incomplete) draw(*steps_[i].edit, 0, steps_[i].replaced);
  }
  inHand_.reset();
}

void Editor::apply(Step& step) {
  inHand_.reset();
  const Edit& edit = *step.edit;
  if (const auto* layer = std::get_if<edits::Layer>(&edit.action)) {
    step.wasHidden = hidden_.contains(layer->name);
    setHidden(layer->name, layer->hidden);
  } else if (const std::string* id = idNamedBy(edit)) {
    const auto known = ids_.find(*id);
    step.opens = known == ids_.end();
    step.order = step.opens ? uint32_t(features_.size()) : known->second;
    step.before = step.opens ? nullptr : features_[step.order];
    if (step.opens) rollBacks_.emplace_back([this, order = step.order] { features_.resize(order); });
    const bool removes = !featureIdOf(edit);
    define(step.order, removes ? nullptr : step.edit);
    setId(*id, removes ? std::nullopt : std::optional(step.order));
  } else if (!hidden_.contains(edit.layer)) {
    draw(edit, 0, step.replaced);
  }
}

void Editor::revert(const Step& step) {
  inHand_.reset();
  restore(step.replaced);
  if (const auto* layer = std::get_if<edits::Layer>(&step.edit->action)) {
    setHidden(layer->name, step.wasHidden);
  } else if (const std::string* id = idNamedBy(*step.edit)) {
    define(step.order, step.before);
    setId(*id, step.opens ? std::nullopt : std::optional(step.order));
    if (step.opens) features_.pop_back();
  }
}

bool Editor::tryEdit(const Edit& edit, bool joined) {
  Step step{std::make_shared<const Edit>(edit), joined};
  if (!attempt([&] { apply(step); })) return false;
  if (history_ == History::Kept) steps_.push_back(std::move(step));
  return true;
}

bool Editor::tryLay(std::span<const Edit> features, const std::function<void(double)>& report) {
  const auto applyAll = [&] {
    for (const Edit& feature : features) {
      Step step{std::make_shared<const Edit>(feature)};
      apply(step);
    }
  };
  return attempt(applyAll, report);
}

bool Editor::tryAmend(const Edit& edit) {
  Step last = std::move(steps_.back()), step{std::make_shared<const Edit>(edit), last.joined};
  steps_.pop_back();
  const bool drawsOn = inHand_ && StrokeInHand::continues(edit, *last.edit);
  const bool done = attempt([&] {
    if (drawsOn) return draw(edit, brushOf(*last.edit)->path.size() - 1, step.replaced);
    revert(last);
    apply(step);
  });
  if (done && drawsOn) {
    last.replaced.merge(step.replaced);
    step.replaced = std::move(last.replaced);
  }
  steps_.push_back(std::move(done ? step : last));
  return done;
}

bool Editor::tryUndo() {
  Step last = std::move(steps_.back());
  steps_.pop_back();
  const bool done = attempt([&] { revert(last); });
  if (done) last.replaced.clear();
  (done ? undone_ : steps_).push_back(std::move(last));
  return done;
}

bool Editor::tryRedo() {
  if (!tryEdit(*undone_.back().edit, undone_.back().joined)) return false;
  undone_.pop_back();
  return true;
}

size_t Editor::undoable() const {
  size_t count = steps_.empty() ? 0 : 1;
  while (count < steps_.size() && steps_[steps_.size() - count].joined) ++count;
  return count;
}

size_t Editor::redoable() const {
  size_t count = undone_.empty() ? 0 : 1;
  while (count < undone_.size() && undone_[undone_.size() - 1 - count].joined) ++count;
  return count;
}

std::string Editor::takeAnnotations() {
  std::string lines;
  for (const uint32_t order : std::exchange(revisedAnnotations_, {})) lines += annotationLine(order, shown(order));
  return lines;
}

world::Revision Editor::takeRevision() {
  world::Revision revision;
  for (const auto& [code, before] : std::exchange(revised_, {})) {
    const TileKey key = store_.grid().keyOf(code).value_or(TileKey());
    const TilePointer after = store_.editTile(key);
    revision.tiles.emplace_back(code, after);
    appendChanges(store_.grid(), key, *before, *after, revision.changes);
  }
  joinChanges(revision.changes);
  // Paving may have slid along a road that lies as it did.
  if (revision.changes.empty() && !revision.tiles.empty()) revision.changes.emplace_back();
  return revision;
}

}  // namespace farfield::editor
