#pragma once

#include <array>
#include <string_view>

#include "core/math.h"
#include "farfield/edits.h"

/// The fields of each edit, listed once for reading, writing and checking.
namespace farfield::editor {

using edits::Edit;

/// In the order of edits::Action.
constexpr std::array<std::string_view, std::variant_size_v<edits::Action>> kEditTypes{
    "raise", "flatten", "smooth", "ramp",   "roughen", "erode", "stamp", "paint",    "scatter",
    "clear", "road",    "area",   "tree",   "river",   "lake",  "prop",  "building", "label",
    "track", "dig",     "fill",   "soften", "coat",    "hole",  "light", "remove",   "layer"};

struct Field {
  const char* name;
  /// Of its numbers.
  double low = 0, high = 1;
  bool required = false;
};

constexpr double kHighest = 1e5, kSmallestRadius = 0.1, kLargestRadius = 1e5;
constexpr double kSmallestCarving = 0.25, kLargestCarving = 100;

template <class T>
concept Stroke = requires(T stroke) { stroke.brush; };
/// A feature that is drawn over the picture, and puts nothing in tiles.
template <class T>
concept Annotation = std::same_as<T, edits::Label> || std::same_as<T, edits::Track>;
/// It acts on the rock around a path through space.
template <class T>
concept Carves = std::derived_from<T, edits::Dig> || std::same_as<T, edits::Soften> || std::same_as<T, edits::Coat>;
/// What it does is kept in volumes.
template <class T>
concept OfVolumes = Carves<T> || std::same_as<T, edits::Hole> || std::same_as<T, edits::Light>;
template <class T>
concept Feature = Annotation<T> || OfVolumes<T> || std::same_as<T, edits::Road> || std::same_as<T, edits::Area> ||
                  std::same_as<T, edits::Tree> || std::same_as<T, edits::River> || std::same_as<T, edits::Lake> ||
                  std::same_as<T, edits::Prop> || std::same_as<T, edits::Building>;

/// Calls `visit(Field, value)` for each field of an action, which may be const.
template <class Action>
void forEachField(Action& a, auto&& visit) {
  using T = std::remove_const_t<Action>;
  const auto height = [](const char* name, bool required = false) {
    return Field{name, -kHighest, kHighest, required};
  };
  const auto needed = [](const char* name) { return Field{.name = name, .required = true}; };
  constexpr Field kYaw{"yaw", -3600, 3600};
  if constexpr (Stroke<T>) {
    visit(Field{"path"}, a.brush.path);
    visit(Field{"radius", 0, kLargestRadius}, a.brush.radius);
    visit(Field{"polygon"}, a.brush.polygon);
    visit(Field{"edge", 0.05, kLargestRadius}, a.brush.edge);
    visit(Field{"pressure"}, a.brush.pressure);
  }
  if constexpr (Feature<T>) visit(Field{"id"}, a.id);
  if constexpr (Carves<T>) {
    visit(needed("path"), a.path);
    visit(Field{"radius", kSmallestCarving, kLargestCarving, true}, a.radius);
  }
  if constexpr (std::same_as<T, edits::Raise>) {
    visit(height("amount", true), a.amount);
  } else if constexpr (std::same_as<T, edits::Flatten>) {
    visit(height("height"), a.height);
  } else if constexpr (std::same_as<T, edits::Ramp>) {
    visit(height("from"), a.from);
    visit(height("to"), a.to);
  } else if constexpr (std::same_as<T, edits::Roughen>) {
    visit(height("amount"), a.amount);
    visit(Field{"size", kSmallestRadius, kLargestRadius}, a.size);
    visit(Field{"seed", 0, UINT32_MAX}, a.seed);
  } else if constexpr (std::same_as<T, edits::Stamp>) {
    visit(Field{"heights", -1, 1, true}, a.heights);
    visit(height("amount", true), a.amount);
    visit(kYaw, a.yaw);
  } else if constexpr (std::same_as<T, edits::Paint> || std::same_as<T, edits::Coat>) {
    visit(needed("material"), a.material);
  } else if constexpr (std::same_as<T, edits::Scatter> || std::same_as<T, edits::Clear>) {
    visit(Field{"species", 0, 1e6, std::same_as<T, edits::Scatter>}, a.species);
  } else if constexpr (std::same_as<T, edits::Road>) {
    visit(needed("path"), a.path);
    visit(Field{"width", 0.25, 200}, a.width);
    visit(Field{"material"}, a.material);
    visit(Field{"bridge"}, a.bridge);
    visit(Field{"tunnel"}, a.tunnel);
  } else if constexpr (std::same_as<T, edits::Area>) {
    visit(needed("polygon"), a.polygon);
    visit(Field{"material"}, a.material);
    visit(Field{"species", 0, 1e6}, a.species);
    visit(height("height"), a.height);
  } else if constexpr (std::same_as<T, edits::Tree>) {
    visit(needed("species"), a.species);
    visit(needed("at"), a.at);
    visit(Field{"height", 0.01, 200}, a.height);
    visit(kYaw, a.yaw);
  } else if constexpr (std::same_as<T, edits::River>) {
    visit(needed("path"), a.path);
    visit(Field{"width", 0.5, 2000}, a.width);
    visit(Field{"depth", 0.1, 50}, a.depth);
    visit(height("level"), a.level);
    visit(Field{"tolerance", 0.03, 10}, a.tolerance);
  } else if constexpr (std::same_as<T, edits::Lake>) {
    visit(Field{"at"}, a.at);
    visit(Field{"polygon"}, a.polygon);
    visit(height("level"), a.level);
    visit(Field{"depth", 0.1, 50}, a.depth);
    visit(Field{"islands", 0.1, 50}, a.islands);
  } else if constexpr (std::same_as<T, edits::Prop>) {
    visit(needed("model"), a.model);
    visit(Field{"at"}, a.at);
    visit(Field{"points"}, a.points);
    visit(height("y"), a.y);
    visit(kYaw, a.yaw);
    visit(Field{"rotation", -1.01, 1.01}, a.rotation);
    visit(Field{"scale", -1e4, 1e4}, a.scale);
    visit(Field{"yaws", kYaw.low, kYaw.high}, a.yaws);
    visit(Field{"scales", 1e-3, 1e3}, a.scales);
    visit(Field{"level"}, a.level);
    visit(Field{"clear"}, a.clear);
  } else if constexpr (std::same_as<T, edits::Building>) {
    visit(needed("polygon"), a.polygon);
    visit(Field{"height", 1, 1000}, a.height);
    visit(Field{"roof"}, a.roof);
  } else if constexpr (std::same_as<T, edits::Label>) {
    visit(needed("at"), a.at);
    visit(needed("text"), a.text);
    visit(Field{"rank", 0, 10}, a.rank);
    visit(Field{"kind"}, a.kind);
  } else if constexpr (std::same_as<T, edits::Track>) {
    visit(needed("path"), a.path);
    visit(Field{"color"}, a.color);
    visit(Field{"text"}, a.text);
  } else if constexpr (std::derived_from<T, edits::Dig>) {
    visit(Field{"roughness"}, a.roughness);
    visit(Field{"floor", -kLargestCarving, kLargestCarving}, a.floor);
    visit(Field{"curved"}, a.curved);
    visit(Field{"material"}, a.material);
  } else if constexpr (std::same_as<T, edits::Hole>) {
    visit(Field{"path"}, a.path);
    visit(Field{"radius", 0, kLargestCarving}, a.radius);
    visit(Field{"polygon"}, a.polygon);
  } else if constexpr (std::same_as<T, edits::Light>) {
    visit(needed("at"), a.at);
    visit(Field{"color"}, a.color);
    visit(Field{"intensity", 0, 1000}, a.intensity);
    visit(Field{"reach", 0.5, 200}, a.reach);
  } else if constexpr (std::same_as<T, edits::Remove>) {
    visit(needed("id"), a.id);
  } else if constexpr (std::same_as<T, edits::Layer>) {
    visit(needed("name"), a.name);
    visit(Field{"hidden"}, a.hidden);
  }
  if constexpr (requires { a.strength; }) visit(Field{"strength"}, a.strength);
  if constexpr (requires { a.density; }) visit(Field{"density"}, a.density);
}

/// Null unless it is a stroke.
inline const edits::Brush* brushOf(const Edit& edit) {
  return std::visit(
      []<class T>(const T& action) -> const edits::Brush* {
        if constexpr (Stroke<T>) return &action.brush;
        return nullptr;
      },
      edit.action);
}

/// Null unless it is a feature.
inline const std::string* featureIdOf(const Edit& edit) {
  return std::visit(
      []<class T>(const T& action) -> const std::string* {
        if constexpr (Feature<T>) return &action.id;
        return nullptr;
      },
      edit.action);
}

inline bool isAnnotation(const Edit& edit) {
  return std::visit([]<class T>(const T& /*action*/) { return Annotation<T>; }, edit.action);
}

/// A tunnel is, and no other road.
inline bool isOfVolumes(const Edit& edit) {
  const auto* road = std::get_if<edits::Road>(&edit.action);
  return road ? road->tunnel : std::visit([]<class T>(const T& /*action*/) { return OfVolumes<T>; }, edit.action);
}

inline dvec2 toGlm(const edits::Place& place) { return {place.x, place.z}; }
inline dvec3 toGlm(const edits::Point& point) { return {point.x, point.y, point.z}; }

/// Of a polygon, without the point that closes it and without repeats.
std::vector<dvec2> cornersOf(const std::vector<edits::Place>& places, bool ring);

}  // namespace farfield::editor
