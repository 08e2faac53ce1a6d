#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

/// What can be done to a world. docs/editing.md describes each edit and its limits. Lengths are in metres, angles in
/// degrees, and each `strength` is from 0 to 1. Materials and species go by the names in WorldInfo.
namespace farfield::edits {

/// World::positionOf gives one for a longitude and latitude.
struct Place {
  double x = 0, z = 0;

  bool operator==(const Place&) const = default;
};

/// A place at a height.
struct Point {
  double x = 0, y = 0, z = 0;

  bool operator==(const Point&) const = default;
};

/// Where a stroke acts: within `radius` of a path of one point or more, or else in a polygon.
struct Brush {
  std::vector<Place> path;
  double radius = 0;
  std::vector<Place> polygon;
  /// The width of the soft edge; by default, what suits the stroke and its size.
  std::optional<double> edge;
  /// Empty, or from 0 to 1 for each point of the path.
  std::vector<double> pressure;
};

struct Raise {
  Brush brush;
  /// Negative lowers.
  double amount = 0;
};

struct Flatten {
  Brush brush;
  /// By default, that of the ground at the first point.
  std::optional<double> height;
  double strength = 1;
};

struct Smooth {
  Brush brush;
  double strength = 1;
};

struct Ramp {
  Brush brush;
  /// By default, the heights of the ground at the path's ends.
  std::optional<double> from, to;
  double strength = 1;
};

struct Roughen {
  Brush brush;
  /// The greatest height of a bump, and about its width.
  std::optional<double> amount, size;
  double seed = 0;
};

struct Erode {
  Brush brush;
  double strength = 1;
};

struct Stamp {
  Brush brush;
  /// Rows from the north, which `amount` multiplies.
  std::vector<std::vector<double>> heights;
  double amount = 0, yaw = 0;
};

struct Paint {
  Brush brush;
  /// Nothing gives the place back to the rules.
  std::optional<std::string> material;
  double strength = 1;
};

struct Share {
  std::string species;
  double weight = 1;
};

struct Scatter {
  Brush brush;
  std::vector<Share> species;
  /// The share of the species' free places that it fills.
  double density = 0.7;
};

struct Clear {
  Brush brush;
  /// Empty for all. Their weights play no part.
  std::vector<Share> species;
};

/// A later feature with the same `id` replaces it. One with none cannot be replaced or removed.
struct Road {
  std::string id;
  std::vector<Place> path;
  double width = 4;
  /// By default, the world's first paving.
  std::optional<std::string> material;
  /// It runs straight from end to end, over or under the ground, instead of following that.
  bool bridge = false, tunnel = false;
};

struct Area {
  std::string id;
  std::vector<Place> polygon;
  std::optional<std::string> material;
  /// Nothing else grows in it.
  std::vector<Share> species;
  double density = 0.7;
  std::optional<double> height;
};

struct Tree {
  std::string id;
  std::string species;
  Place at;
  std::optional<double> height, yaw;
};

/// It flows from the first place to the last, and never uphill.
struct River {
  std::string id;
  std::vector<Place> path;
  double width = 6;
  /// In its middle. By default, what suits its width.
  std::optional<double> depth;
  /// Its water is no higher. With this it flows as it is drawn, whatever the ground.
  std::optional<double> level;
  /// How far it may stray from its curve, which makes a long one smaller and quicker. 3 cm by default.
  std::optional<double> tolerance;
};

/// Floods the hollow around `at` up to `level`; or fills a polygon, and digs a bed under it.
struct Lake {
  std::string id;
  std::optional<Place> at;
  std::vector<Place> polygon;
  /// For a polygon, by default that of the lowest ground on its outline.
  std::optional<double> level;
  /// Of a polygon's bed.
  std::optional<double> depth;
  /// With this, a polygon moves no ground outside it, nor any that is more than so high above its level.
  std::optional<double> islands;
};

/// A model of WorldInfo::props, at one place or at many.
struct Prop {
  std::string id;
  std::string model;
  std::optional<Place> at;
  std::vector<Place> points;
  /// Of its origin. By default it stands on the ground.
  std::optional<double> y;
  /// About the upward axis, after `rotation`, which is empty or a quaternion's x, y, z and w.
  double yaw = 0;
  std::vector<double> rotation;
  /// None, one, or one for each of the model's axes.
  std::vector<double> scale;
  /// Empty, or one for each of `points`: they add to `yaw`, and multiply `scale`.
  std::vector<double> yaws, scales;
  /// Makes the ground under it level.
  bool level = false;
  /// Keeps plants off it.
  bool clear = true;
};

/// Walls with windows, and a roof. It stands level, on a base of stone that reaches down the slope.
struct Building {
  std::string id;
  std::vector<Place> polygon;
  /// From the middling ground around it to its eaves.
  double height = 6;
  /// "tiles", "slate" or "flat".
  std::string roof = "tiles";
};

/// A name over a place. Like a track, it changes nothing in the world: a page draws it over the picture.
struct Label {
  std::string id;
  Place at;
  /// Plain text, never markup.
  std::string text;
  /// From 0 to 10. It shows from up to 500 m times 2 to this power, and of two that collide the higher stays.
  double rank = 5;
  /// "place", "peak" or "water". Empty is a place.
  std::string kind;
};

/// A route over the ground, straight from each place to the next.
struct Track {
  std::string id;
  std::vector<Place> path;
  /// "#rrggbb" or "#rgb". Empty for the usual one.
  std::string color;
  /// Its name, if it has one.
  std::string text;
};

/// Takes away the rock within `radius` of a path of one point or more. This and the next three add up in order, over
/// the finished height field. Like a feature, one with an `id` can be replaced or removed.
struct Dig {
  std::string id;
  std::vector<Point> path;
  double radius = 0;
  /// From 0 to 1: how far its walls wander, up to a third of the radius.
  double roughness = 0;
  /// It is cut off level, so far under the path.
  std::optional<double> floor;
  /// It follows a curve through the points, and not straight lines.
  bool curved = false;
  /// By default, the world's rock.
  std::optional<std::string> material;
};

/// Adds rock in the same way.
struct Fill : Dig {};

/// Rounds off walls, and where they meet the ground.
struct Soften {
  std::string id;
  std::vector<Point> path;
  double radius = 0, strength = 1;
};

/// Paints walls.
struct Coat {
  std::string id;
  std::vector<Point> path;
  double radius = 0;
  /// Nothing leaves them to the rules of the ground.
  std::optional<std::string> material;
};

/// Leaves out the height field within `radius` of a path, or else in a polygon, and puts nothing in its place.
struct Hole {
  std::string id;
  std::vector<Place> path;
  double radius = 0;
  std::vector<Place> polygon;
};

/// A point light, which casts no shadows.
struct Light {
  std::string id;
  Point at;
  /// "#rrggbb" or "#rgb". Empty for a warm white.
  std::string color;
  /// At one, what is a metre away is as bright as in the noon sun.
  double intensity = 1;
  /// It lights nothing that is farther.
  double reach = 20;
};

struct Remove {
  std::string id;
};

/// Hides or shows all edits of a layer, earlier and later.
struct Layer {
  std::string name;
  bool hidden = true;
};

using Action =
    std::variant<Raise, Flatten, Smooth, Ramp, Roughen, Erode, Stamp, Paint, Scatter, Clear, Road, Area, Tree, River,
                 Lake, Prop, Building, Label, Track, Dig, Fill, Soften, Coat, Hole, Light, Remove, Layer>;

struct Edit {
  Action action;
  /// Optional.
  std::string layer;
};

}  // namespace farfield::edits
