#pragma once

#include <set>
#include <utility>

#include "editor/annotation.h"
#include "editor/features/layout.h"
#include "editor/list/check.h"
#include "editor/strokes/stroke.h"

namespace farfield::editor {

/// Turns a list of edits into the tiles of a world, on top of those that its site has.
///
/// Each `try` function either does all of its work, or finds a tile missing, changes nothing and gives false. Asking
/// makes the tile come, so it can then be called again.
class Editor {
 public:
  /// Without history there is no undoing, amending, hiding of layers or revision, and no memory is spent on them.
  enum class History { Kept, Dropped };

  /// Both must outlive it.
  Editor(const world::Manifest& manifest, world::TileSource& tiles, History history = History::Kept);
  Editor(const Editor&) = delete;
  Editor& operator=(const Editor&) = delete;

  /// Before any edit: takes over the features that the site's tiles hold, from the text of StoredEdits::features.
  Status adopt(std::string_view lines);

  /// After `adopt`: drops all features but the first so many.
  bool tryKeepFeatures(size_t count);

  /// Whether these could follow the edits so far, or with `amending` replace the last. Gives the first that could not.
  [[nodiscard]] std::optional<std::pair<size_t, Error>> faultIn(std::span<const Edit> edits, Places places,
                                                                bool amending = false) const;

  /// The edit must have no fault. If `joined`, it is one step with the edit before it.
  bool tryEdit(const Edit& edit, bool joined = false);
  /// Without history: the same for many features at once, which is much faster. `report` gets the share that is done.
  bool tryLay(std::span<const Edit> features, const std::function<void(double)>& report);
  /// Replaces the last edit, of which there must be one.
  bool tryAmend(const Edit& edit);
  /// These two take one edit, and not a whole step.
  bool tryUndo();
  bool tryRedo();
  /// How many edits the step to undo and the step to redo have; zero if there is none.
  [[nodiscard]] size_t undoable() const;
  [[nodiscard]] size_t redoable() const;
  void forgetRedo() { undone_.clear(); }

  [[nodiscard]] size_t size() const { return steps_.size(); }
  [[nodiscard]] const Edit& operator[](size_t index) const { return *steps_[index].edit; }

  /// What has changed since the last call.
  world::Revision takeRevision();
  /// The labels and tracks that may have changed since the last call; see `annotationLine`.
  std::string takeAnnotations();
  /// Of the features since the last call that have come out otherwise than they asked.
  std::vector<std::string> takeNotes() { return std::exchange(notes_, {}); }
  [[nodiscard]] const TileStore& tiles() const { return store_; }
  /// Those that show, in their order.
  [[nodiscard]] std::vector<const Edit*> features() const;

 private:
  using EditPointer = std::shared_ptr<const Edit>;
  struct Step {
    EditPointer edit;
    bool joined = false;
    /// For a stroke that shows: what it replaced, by the tiles' codes.
    std::map<uint64_t, OwnSheet> replaced;
    /// For a feature or its removal: its order, and what that was before.
    uint32_t order = 0;
    EditPointer before;
    /// It is the first to have that order.
    bool opens = false;
    /// For a layer.
    bool wasHidden = false;
  };

  /// Runs work that registers in `rollBacks_` how to take back each of its changes but those to the store.
  bool attempt(const std::function<void()>& work, const std::function<void(double)>& report = {});
  void apply(Step& step);
  void revert(const Step& step);
  void draw(const Edit& stroke, size_t firstPoint, std::map<uint64_t, OwnSheet>& replaced);
  void restore(const std::map<uint64_t, OwnSheet>& replaced);
  void define(uint32_t order, EditPointer feature);
  void redefine(uint32_t order, const Edit* held);
  void setId(const std::string& id, std::optional<uint32_t> order);
  void setHidden(const std::string& layer, bool hidden);
  void redrawLayer(const std::string& layer);
  [[nodiscard]] const Edit* shown(uint32_t order) const;

  const world::Manifest& manifest_;
  world::TileSource& source_;
  History history_;
  TileStore store_;
  Ancestors ancestors_{store_};
  Layout layout_;

  std::vector<Step> steps_, undone_;
  /// By their orders. A feature that has been removed is null.
  std::vector<EditPointer> features_;
  /// Of the features that are there.
  std::map<std::string, uint32_t> ids_;
  std::set<std::string> hidden_;
  /// The last step's, while it can be drawn on.
  std::unique_ptr<StrokeInHand> inHand_;

  std::vector<std::function<void()>> rollBacks_;
  /// Each tile that has been set since the last revision, as it was before.
  std::map<uint64_t, TilePointer> revised_;
  std::set<uint32_t> revisedAnnotations_;
  std::vector<std::string> notes_;
};

}  // namespace farfield::editor
