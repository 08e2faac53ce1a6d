#pragma once

#include <deque>

#include "editor/editor.h"
#include "editor/list/lines.h"

namespace farfield::editor {

/// Takes a host's requests in order, and works through them as their tiles come.
class Session {
 public:
  struct Request {
    enum class Kind { Edit, EditTogether, Amend, Undo, Redo };

    Kind kind = Kind::Edit;
    /// Without `lines`, an error names none.
    EditList list;
    /// Receives how many edits were made, undone or redone.
    std::function<void(Result<size_t>)> done;
  };
  enum class State { Idle, Working, Waiting };

  /// `revise` receives each revision before the request that made it is answered.
  Session(const world::Manifest& manifest, world::TileSource& tiles, std::function<void(const world::Revision&)> revise)
      : editor_(manifest, tiles), revise_(std::move(revise)) {}

  [[nodiscard]] Editor& editor() { return editor_; }
  void add(Request request) { requests_.push_back(std::move(request)); }
  [[nodiscard]] bool idle() const { return requests_.empty(); }
  /// Does at most so many edits.
  State advance(size_t edits);
  /// The tile that it waits for will not come, so the request fails, and what it has done is taken back.
  void giveUp();

 private:
  [[nodiscard]] Status begin();
  bool tryNext();
  void finish(const Result<size_t>& result);

  Editor editor_;
  std::function<void(const world::Revision&)> revise_;
  std::deque<Request> requests_;
  /// Of the first request's edits: how many there are, once it has begun, and how many are done.
  std::optional<size_t> count_;
  size_t done_ = 0;
};

}  // namespace farfield::editor
