#pragma once

#include <optional>

#include "farfield/camera.h"
#include "farfield/edits.h"
#include "farfield/source.h"

namespace farfield {

/// Receives an answer once, on the thread that uses the world: before the call returns, or from a later
/// World::update or Renderer::draw. It is dropped if the world is destroyed first.
template <class T>
using Answer = std::function<void(Result<T>)>;

struct WorldInfo {
  /// Plain text, never markup.
  struct Credit {
    std::string title, author, license, url;
  };

  /// A model that edits may place, with the corners of its box in metres from its origin.
  struct Prop {
    std::string name;
    Vec3 low, high;
  };

  std::string title;
  /// The corners of the box that holds the ground.
  Vec3 low, high;
  Camera start;
  bool georeferenced = false, hasTour = false;
  std::vector<std::string> species;
  std::vector<Credit> credits;
  std::vector<std::string> materials;
  std::vector<Prop> props;
};

/// WGS 84 degrees.
struct LonLat {
  double lon = 0, lat = 0;
};

/// A point on the ground.
struct Ground {
  Vec3 position, normal;
};

/// The sea, a lake or a river at a place.
struct Water {
  /// The height of its surface, and how far that is above the ground.
  double level = 0, depth = 0;
  /// Metres a second. Its Y is zero.
  Vec3 current;
};

struct PlacedTree {
  /// The foot of the trunk.
  Vec3 position;
  /// An index into WorldInfo::species.
  std::uint32_t species = 0;
  /// Metres, and radians about Y.
  double height = 0, crownRadius = 0, trunkRadius = 0, yaw = 0;
};

/// Where a material lies or a species grows by itself. docs/world-toml.md describes each part.
struct Rule {
  double lowest = -1e6, highest = 1e6;
  /// In degrees.
  double flattest = 0, steepest = 90;
  /// For species alone.
  double density = 1, treeLine = 0;
};
enum class Ruled { Material, Species };

/// An open site: its files, and exact queries that need no GPU. An answer never depends on a camera or on what has
/// loaded; the query waits for the tiles that it needs, and fails if one cannot be had. Positions outside the world
/// are clamped to its edge. One thread uses a world and all that refers to it.
class World {
 public:
  /// Calls `done` when the source has delivered the site's manifest, which is asked for up to three times.
  static void open(const std::shared_ptr<Source>& source, const Answer<std::shared_ptr<World>>& done);
  /// Opens a site on disk. Not available in the browser.
  static Result<std::shared_ptr<World>> openFolder(const std::string& folder);

  struct State;
  explicit World(std::unique_ptr<State> state);
  ~World();

  [[nodiscard]] const WorldInfo& info() const;

  void groundAt(double x, double z, Answer<Ground> done);
  /// The same answer without waiting. While there is none, the call asks for the tiles.
  std::optional<Ground> groundNow(double x, double z);
  /// Whether a point lies in air that was dug out, or under rock that was filled in, as under an arch. Nothing
  /// while a tile is missing.
  std::optional<bool> isShelteredNow(Vec3 point);
  /// Nothing on dry ground.
  void waterAt(double x, double z, Answer<std::optional<Water>> done);
  /// The same without waiting. The outer answer is nothing while a tile is on its way.
  std::optional<std::optional<Water>> waterNow(double x, double z);
  /// Where a ray first meets the ground, if it does within `maxDistance` metres. Earth's curvature is left out.
  void raycast(Vec3 origin, Vec3 direction, double maxDistance, Answer<std::optional<Ground>> done);
  /// The trees that stand within `radius` metres, which is at most 1,000; the nearest first.
  void treesNear(double x, double z, double radius, Answer<std::vector<PlacedTree>> done);
  /// For a map: coarse heights at the centres of a grid over the world, in rows from the north; at most 1,024 a side.
  void overview(int columns, int rows, Answer<std::vector<float>> done);
  /// On the same grid: 1 where land is shut off from the water, however low it lies, and 0 elsewhere.
  void dryLandOverview(int columns, int rows, Answer<std::vector<uint8_t>> done);

  /// These two fail for a world with no place on Earth. The position's Y is zero.
  [[nodiscard]] Result<LonLat> lonLatOf(double x, double z) const;
  [[nodiscard]] Result<Vec3> positionOf(LonLat lonLat) const;

  /// Edits are made in the order of these calls, each as soon as the tiles that it needs are at hand. A bad one changes
  /// nothing. None of them is available in the browser, where the editor is a module of its own.
  void edit(edits::Edit edit, Answer<std::monostate> done = {});
  /// One JSON object to a line. If one is bad, none is made. Each is a step to undo, unless they are `together`.
  void editLines(std::string_view lines, bool together, Answer<std::monostate> done = {});
  /// Replaces the last edit, and stays one step. It is quick for a stroke that has only gained points.
  void amend(edits::Edit edit, Answer<std::monostate> done = {});
  /// These answer false if there was no step.
  void undo(Answer<bool> done = {});
  void redo(Answer<bool> done = {});
  /// Those that have been made since the world was opened and not undone; and the same as the text of a file.
  [[nodiscard]] std::vector<edits::Edit> edits() const;
  [[nodiscard]] std::string editsAsLines() const;
  /// Where edits since the last call have come out otherwise than they asked, as a lake that would spill does.
  std::vector<std::string> takeNotes();

  /// By an index into WorldInfo::materials or WorldInfo::species. A new rule holds until the world is closed.
  [[nodiscard]] Result<Rule> rule(Ruled kind, std::size_t index) const;
  Status setRule(Ruled kind, std::size_t index, const Rule& rule);

  /// Moves requests along and answers queries. Renderer::draw does this too, so call it only while nothing is drawn.
  /// `seconds` is the same clock as the renderer's.
  void update(double seconds);
  /// Files or answers are outstanding.
  [[nodiscard]] bool busy() const;
  /// The files whose retries have run out since the last call. The world goes on without them.
  std::vector<Error> takeErrors();
  /// How many such files have not come since.
  [[nodiscard]] std::uint32_t missingFiles() const;
  /// Asks for each of them once more, as when a network is back. One that fails again is not reported again.
  void retry();

  /// For the engine's own use.
  State& state() { return *state_; }

 private:
  std::unique_ptr<State> state_;
};

}  // namespace farfield
