#include <limits>

#include "editor/session.h"
#include "renderer/api/world_state.h"

namespace farfield {

using editor::Session;

struct World::State::Editing {
  explicit Editing(State& world)
      : session(world.site.manifest(), world.site, [&world](const auto& revision) { world.revise(revision); }) {}

  Session session;
  /// For the site's features, until they have come.
  stream::Request features;
  /// A query is moving the session along.
  bool moving = false;
};

namespace {

bool advance(World::State::Editing& editing, bool lastChance) {
  constexpr size_t kAll = std::numeric_limits<size_t>::max();
  const auto stuck = [&] {
    return editing.features ? !editing.session.idle() : editing.session.advance(kAll) == Session::State::Waiting;
  };
  while (stuck()) {
    if (!lastChance) return false;
    editing.session.giveUp();
    lastChance = editing.features != nullptr;
  }
  editing.moving = false;
  return true;
}

void request(World::State& world, Session::Request request) {
  if (!world.editing) {
    world.editing = std::make_shared<World::State::Editing>(world);
    if (const world::FileRef& file = world.site.manifest().edits.features) {
      world.editing->features =
          world.site.load(file, stream::kFirstPicture, [&editing = *world.editing](const Bytes& lines) -> Status {
            FF_CHECK(editing.session.editor().adopt({reinterpret_cast<const char*>(lines.data()), lines.size()}));
            editing.features = nullptr;
            return {};
          });
    }
  }
  World::State::Editing& editing = *world.editing;
  editing.session.add(std::move(request));
  if (std::exchange(editing.moving, true) || advance(editing, false)) return;
  world.queries.emplace_back([&editing](bool lastChance) { return advance(editing, lastChance); });
}

template <class T>
std::function<void(Result<size_t>)> answering(Answer<T> done) {
  return [done = std::move(done)](const Result<size_t>& count) {
    if (!done) return;
    if (!count) return done(count.error());
    if constexpr (std::same_as<T, bool>) {
      done(*count > 0);
    } else {
      done({});
    }
  };
}

}  // namespace

void World::edit(edits::Edit edit, Answer<std::monostate> done) {
  request(*state_, {Session::Request::Kind::Edit, {{std::move(edit)}}, answering(std::move(done))});
}

void World::editLines(std::string_view lines, bool together, Answer<std::monostate> done) {
  auto list = editor::readEdits(lines, state_->site.manifest().terrain);
  if (!list) return answering(std::move(done))(list.error());
  request(*state_, {together ? Session::Request::Kind::EditTogether : Session::Request::Kind::Edit, *std::move(list),
                    answering(std::move(done))});
}

void World::amend(edits::Edit edit, Answer<std::monostate> done) {
  request(*state_, {Session::Request::Kind::Amend, {{std::move(edit)}}, answering(std::move(done))});
}

void World::undo(Answer<bool> done) {
  request(*state_, {Session::Request::Kind::Undo, {}, answering(std::move(done))});
}

void World::redo(Answer<bool> done) {
  request(*state_, {Session::Request::Kind::Redo, {}, answering(std::move(done))});
}

std::vector<edits::Edit> World::edits() const {
  std::vector<edits::Edit> all;
  for (size_t i = 0; state_->editing && i < state_->editing->session.editor().size(); ++i)
    all.push_back(state_->editing->session.editor()[i]);
  return all;
}

std::vector<std::string> World::takeNotes() {
  return state_->editing ? state_->editing->session.editor().takeNotes() : std::vector<std::string>();
}

std::string World::editsAsLines() const {
  std::string text = editor::headerLine(state_->site.manifest().terrain) + "\n";
  for (const edits::Edit& edit : edits()) text += editor::lineOf(edit) + "\n";
  return text;
}

}  // namespace farfield
