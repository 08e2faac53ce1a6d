#pragma once

#include <string>

#include <ogr_spatialref.h>

namespace farfield::import {

/// For people.
std::string nameOf(const OGRSpatialReference& crs);

/// The horizontal part, as an authority's code if it has one, or else as WKT.
std::string textOf(OGRSpatialReference crs);

}  // namespace farfield::import
