#include "borrowed/borrowed_tiles.h"
#include "editor/session.h"
#include "world/edits/edit_codec.h"

// The editor is a module of its own, so that visitors do not download it. Its other half is src/editing.ts, which takes
// tiles and revisions between it and the engine.

namespace farfield::bridge {
namespace {

using editor::Session;

// clang-format off
EM_JS(void, revise, (const uint8_t* bytes, size_t size), { Module.revise(HEAPU8.subarray(bytes, bytes + size)); });
// clang-format on

struct OpenEditor {
  explicit OpenEditor(world::Manifest opened) : manifest(std::move(opened)) {}

  world::Manifest manifest;
  BorrowedTiles tiles{manifest};
  Session session{manifest, tiles, [](const world::Revision& revision) {
                    const Bytes bytes = world::encodeRevision(revision);
                    revise(bytes.data(), bytes.size());
                  }};
  /// Of the last request.
  Result<size_t> result;
};

std::unique_ptr<OpenEditor> opened;

void add(Session::Request::Kind kind, editor::EditList list) {
  opened->session.add({kind, std::move(list), [](const Result<size_t>& result) { opened->result = result; }});
}

Reply outcome() {
  // Not while an edit waits for more, or one that needs very many would never have them all.
  constexpr size_t kMostKeptBytes = 48 << 20;
  opened->tiles.trim(kMostKeptBytes);
  if (!opened->result) return reply(opened->result.error());
  editor::Editor& editor = opened->session.editor();
  return reply(
      Json::object({{"state", "done"},
                    {"count", *opened->result},
                    {"annotations", editor.takeAnnotations()},
                    {"canRedo", editor.redoable() > 0},
                    {"notes", Json::array(editor.takeNotes(), [](const std::string& note) { return Json(note); })}}));
}

}  // namespace

/// Gives the first line for a file of this world's edits.
FF_EXPORT Reply openEditor(const uint8_t* manifest, size_t manifestSize, const char* features, size_t featuresSize) {
  auto decoded = world::decodeManifest({manifest, manifestSize});
  if (!decoded) return reply(decoded.error());
  opened = std::make_unique<OpenEditor>(*std::move(decoded));
  const Status adopted = opened->session.editor().adopt({features, featuresSize});
  return adopted ? reply(Json(editor::headerLine(opened->manifest.terrain))) : reply(adopted);
}

/// Gives the line of each edit; or if their places were moved, their new text.
FF_EXPORT Reply requestEdits(const char* text, size_t size, bool together, bool amending) {
  using Kind = Session::Request::Kind;
  auto list = editor::readEdits({text, size}, opened->manifest.terrain);
  if (!list) return reply(list.error());
  if (list->cutLine == 1) return reply(fail("line 1: it ends too soon."));
  const Json lines = list->moved
                         ? Json::array(list->edits, [](const edits::Edit& edit) { return Json(editor::lineOf(edit)); })
                         : Json::array(list->lines, [](int line) { return Json(line); });
  add(amending ? Kind::Amend : together ? Kind::EditTogether : Kind::Edit, *std::move(list));
  return reply(lines);
}

FF_EXPORT Reply requestStep(bool forwards) {
  add(forwards ? Session::Request::Kind::Redo : Session::Request::Kind::Undo, {});
  return nullptr;
}

FF_EXPORT Reply advance(int edits) {
  const Session::State state = opened->session.advance(size_t(edits));
  if (state == Session::State::Idle) return outcome();
  return reply(Json::object({{"state", state == Session::State::Waiting ? "waiting" : "working"}}));
}

FF_EXPORT Reply giveUp() {
  opened->session.giveUp();
  return outcome();
}

}  // namespace farfield::bridge
