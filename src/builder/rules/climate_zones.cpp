#include "builder/rules/climate_zones.h"

#include <algorithm>

namespace farfield::builder {
namespace {

using enum Biome;

/// A region whose climate is not that of its latitude.
struct Zone {
  Biome biome = Temperate;
  double west = 0, east = 0, south = 0, north = 0;
  /// In metres. Trees climb higher in the heart of a continent, and less high by a cold sea.
  float treeLineShift = 0;
};

/// The first that holds a place counts.
constexpr auto kZones = std::to_array<Zone>({
    {Polar, -25, -6, 61, 67},                        // Iceland and the Faroes
    {Temperate, -11, 2, 50, 61, -600},               // Britain and Ireland
    {Boreal, 4, 60, 58.5, 70.6},                     // Fennoscandia and northern Russia
    {Temperate, -10, 2.6, 42, 46},                   // Northern Spain and the Pyrenees
    {Mediterranean, -10, 19, 35.8, 44.2},            // Iberia, Provence and Italy
    {Mediterranean, 19, 48, 34.5, 40.5},             // Greece and Anatolia
    {Temperate, 38, 50, 40.5, 44.5, 300},            // The Caucasus
    {Mediterranean, 34, 36.6, 31.2, 34.5},           // The Levant
    {Mediterranean, -10, 11.5, 33.8, 35.8},          // The Tell Atlas
    {Mediterranean, -18.5, -4.5, 30.8, 33.8},        // Morocco and Madeira
    {Mediterranean, -18.5, -15, 27.5, 29.5, -1100},  // The western Canaries
    {Desert, -17.5, 39, 16, 34.5},                   // The Sahara
    {Desert, 39, 60, 12.5, 36},                      // Arabia and Iran
    {Desert, 41, 52, 7, 12.5},                       // The Horn of Africa
    {Savanna, -26, 41, 8, 17.5},                     // The Sahel, the Sudan and Cape Verde
    {Savanna, 31, 51, -12, 8},                       // East Africa
    {Desert, 11.5, 16.3, -30, -15},                  // The Namib
    {Desert, 16.3, 24, -32.5, -25},                  // The Karoo
    {Mediterranean, 17.5, 26, -35, -32.5},           // The Cape
    {Savanna, 11, 41, -32.5, -6},                    // Southern Africa
    {Savanna, 43, 47.3, -26, -14},                   // Western Madagascar
    {Desert, 60, 74, 24, 33},                        // Baluchistan and the Thar
    {Desert, 52, 69, 33, 47},                        // The Karakum and the Kyzylkum
    {Desert, 79.5, 95, 30.8, 36.5, 1100},            // Tibet
    {Desert, 77, 108, 36.5, 41.7, 600},              // The Taklamakan
    {Desert, 90, 112, 41.7, 46, 600},                // The Gobi
    {Temperate, 69, 104, 27.3, 50, 500},             // The Himalaya, the Tian Shan and the Altai
    {Tropical, 73, 76.8, 8, 16},                     // The Western Ghats
    {Savanna, 68, 87, 8, 27.3},                      // India
    {Tropical, 87, 98, 24, 27.3},                    // Assam
    {Temperate, 129, 146, 31, 46, -400},             // Japan
    {Polar, 165, 180, 63, 72},                       // Chukotka
    {Boreal, 60, 180, 53, 70, 200},                  // Siberia
    {Boreal, 85, 165, 49, 53, 400},                  // Baikal and the Amur
    {Polar, -100, -11, 59, 84},                      // Greenland and the eastern Arctic
    {Polar, -120, -100, 64, 84},                     // The Barren Grounds
    {Polar, -180, -160, 51, 68, -700},               // The Aleutians and the Bering coast
    {Temperate, -120, -113, 49, 55, 600},            // The Canadian Rockies
    {Boreal, -120, -52, 49, 59},                     // The Canadian Shield
    {Boreal, -160, -120, 56, 68.3},                  // Alaska and the Yukon
    {Temperate, -80, -60, 42, 49, -650},             // New England
    {Temperate, -120.3, -118.2, 36.3, 40, 600},      // The Sierra Nevada
    {Mediterranean, -122, -116.7, 30, 34.7},         // Southern California
    {Mediterranean, -123.5, -118.2, 34.7, 40.5},     // Central California
    {Desert, -120, -112, 37, 42, 600},               // The Great Basin
    {Desert, -112, -108.5, 37, 39.3, 600},           // The Colorado Plateau
    {Temperate, -116, -104, 35.5, 49, 800},          // The Rockies
    {Desert, -118.2, -101, 22.5, 37},                // The Mojave, the Sonoran and the Chihuahuan
    {Savanna, -105, -98, 17, 22.5},                  // The Mexican plateau
    {Tropical, -83, -74, 24, 27.5},                  // Southern Florida and the Bahamas
    {Savanna, -72, -62, 4.5, 10},                    // The Llanos
    {Desert, -81.5, -78.7, -9, -4.5},                // The Sechura
    {Desert, -78.7, -76.3, -14.5, -10.5},            // The coast of Peru
    {Desert, -76.3, -69, -30, -14.5},                // The Atacama
    {Desert, -69, -65.7, -32, -16.5},                // The Altiplano and the Puna
    {Mediterranean, -73, -70, -37, -30},             // Central Chile
    {Desert, -70.8, -64, -52, -32},                  // The Monte and the Patagonian steppe
    {Temperate, -76, -63, -56, -37},                 // The southern Andes
    {Savanna, -58, -41, -21, -9},                    // The Cerrado
    {Savanna, -44, -36, -12, -3.5},                  // The Caatinga
    {Savanna, -64.5, -57, -31, -17},                 // The Chaco
    {Tropical, 145, 147, -19.5, -15.5},              // The Wet Tropics
    {Mediterranean, 114, 124, -35.5, -30},           // The south-west
    {Mediterranean, 134, 143, -37, -32.5},           // The gulfs and the Mallee
    {Desert, 113, 143, -32.5, -20},                  // The Outback
    {Savanna, 120, 150, -29, -11},                   // The north
});

Biome biomeOfLatitude(double latitude) {
  if (std::abs(latitude) < 24) return Tropical;
  if (latitude > 69 || latitude < -49) return Polar;
  return latitude > 58.5 ? Boreal : Temperate;
}

}  // namespace

float treeLineAt(double latitude) {
  // Every ten degrees. The southern oceans keep summers cool.
  constexpr std::array<float, 10> kNorth = {3800, 3900, 3800, 3300, 2350, 1750, 1000, 300, -150, -500};
  constexpr std::array<float, 10> kSouth = {3800, 3900, 3700, 2500, 1550, 800, -150, -900, -1200, -1500};
  const auto& lines = latitude < 0 ? kSouth : kNorth;
  const float place = std::min(float(std::abs(latitude)) / 10, 8.999f);
  return glm::mix(lines[size_t(place)], lines[size_t(place) + 1], glm::fract(place));
}

LocalClimate climateAt(dvec2 place) {
  const double longitude = std::remainder(place.x, 360.0), latitude = place.y;
  for (const Zone& zone : kZones) {
    if (longitude >= zone.west && longitude <= zone.east && latitude >= zone.south && latitude <= zone.north)
      return {zone.biome, treeLineAt(latitude) + zone.treeLineShift};
  }
  return {biomeOfLatitude(latitude), treeLineAt(latitude)};
}

}  // namespace farfield::builder
