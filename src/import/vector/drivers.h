#pragma once

#include <array>
#include <string_view>

namespace farfield::import {

/// GDAL's vector formats that hold their own features. The others call services or programs, or name other files.
constexpr auto kVectorDrivers =
    std::to_array<std::string_view>({"ESRI Shapefile", "GPKG",   "SQLite",   "FlatGeobuf", "GeoJSON",
                                     "GeoJSONSeq",     "JSONFG", "ESRIJSON", "TopoJSON",   "OpenFileGDB",
                                     "MapInfo File",   "LIBKML", "KML",      "GML",        "GPX",
                                     "GeoRSS",         "OSM",    "DXF",      "DGN",        "CAD",
                                     "XLSX",           "ODS",    "OGR_GMT",  "JML",        "MapML",
                                     "MiraMonVector",  "Idrisi", "AVCBin",   "AVCE00",     "Interlis 1",
                                     "Interlis 2",     "S57",    "SXF",      "CSV"});

}  // namespace farfield::import
