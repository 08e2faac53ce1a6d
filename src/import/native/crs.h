#pragma once

#include <string>

#include <ogr_spatialref.h>

#include "import/raster/projection.h"

namespace farfield::import {

/// Of an "EPSG:code", WKT or a PROJ string, with east before north.
Result<OGRSpatialReference> parseCrs(const std::string& text);

Crs describeCrs(const OGRSpatialReference& crs);

/// For people.
std::string nameOf(const OGRSpatialReference& crs);

/// The horizontal part, as an authority's code if it has one, or else as WKT.
std::string textOf(OGRSpatialReference crs);

}  // namespace farfield::import
