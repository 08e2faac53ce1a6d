#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace farfield::import {

/// What a column of a tree list holds.
struct Column {
  /// `Position` is a whole one in a single cell.
  enum Role { X, Y, Z, Longitude, Latitude, Position, Species, Height, Scale, Yaw, kRoles };

  Role role = X;
  /// What turns its numbers into metres or degrees.
  double unit = 1;
  /// Of two columns with one role, the lower rank is read.
  int rank = 0;
  /// The heading has other meanings too, as "Breite" does. It counts only if nothing else gives the position.
  bool doubtful = false;

  /// Ignores letter case, accents, spaces and punctuation, and reads a unit after the name.
  static std::optional<Column> named(std::string_view heading);
  /// For a heading that the user has stated.
  static Column stated(std::string_view heading, Role role);
};

/// What is compared of a heading. It drops the letters with accents, so it is the same in any encoding.
std::string headingKey(std::string_view heading);

}  // namespace farfield::import
