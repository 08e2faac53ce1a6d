#include "editor/session.h"

#include <utility>

namespace farfield::editor {

using Kind = Session::Request::Kind;

Status Session::begin() {
  const auto& [kind, list, done] = requests_.front();
  if (kind == Kind::Amend && list.edits.size() != 1) return fail("the last edit can be replaced by exactly one.");
  if (const auto fault = editor_.faultIn(list.edits, list.places, kind == Kind::Amend)) {
    return list.about(fault->first, fault->second);
  }
  count_ = kind == Kind::Undo ? editor_.undoable() : kind == Kind::Redo ? editor_.redoable() : list.edits.size();
  return {};
}

bool Session::tryNext() {
  const auto& [kind, list, done] = requests_.front();
  if (kind == Kind::Undo) return editor_.tryUndo();
  if (kind == Kind::Redo) return editor_.tryRedo();
  if (kind == Kind::Amend) return editor_.tryAmend(list.edits.front());
  return editor_.tryEdit(list.edits[done_], kind == Kind::EditTogether && done_ > 0);
}

void Session::finish(const Result<size_t>& result) {
  const Request request = std::move(requests_.front());
  requests_.pop_front();
  count_.reset();
  if (std::exchange(done_, 0) > 0 && request.kind != Kind::Undo && request.kind != Kind::Redo) editor_.forgetRedo();
  revise_(editor_.takeRevision());
  request.done(result);
}

Session::State Session::advance(size_t edits) {
  while (!requests_.empty()) {
    if (const Status begun = count_ ? Status() : begin(); !begun) {
      finish(begun.error());
      continue;
    }
    for (; done_ < count_; ++done_) {
      if (edits-- == 0) {
        revise_(editor_.takeRevision());
        return State::Working;
      }
      if (!tryNext()) return State::Waiting;
    }
    finish(done_);
  }
  return State::Idle;
}

void Session::giveUp() {
  // Going back needs no tile that going forward did not, but that may have left the cache since.
  const bool undoing = requests_.front().kind == Kind::Undo;
  size_t left = done_;
  while (left > 0 && (undoing ? editor_.tryRedo() : editor_.tryUndo())) --left;
  finish(left > 0 ? Result<size_t>(left) : fail("a file that this edit needs could not be loaded"));
}

}  // namespace farfield::editor
