#include "import/trees/columns.h"

#include <algorithm>
#include <ranges>
#include <vector>

#include "core/name_words.h"
#include "import/letter_case.h"
#include "import/trees/cells.h"

namespace farfield::import {
namespace {

/// In order of rank, and separated by spaces. A question mark makes one doubtful.
constexpr std::pair<Column::Role, std::string_view> kHeadings[] = {
    {Column::X,
     "x easting east pointx xcoord xcoordinate utmx xutm coordx coordinatex posx xpos utme utmeast utmeasting "
     "eastings rechtswert ostwert ost xkoord xkoordinate koordx ekoord coordenadax coordinatax coordonnéex "
     "xcoördinaat ?rw ?e ?est ?este ?oost ?öst ?øst"},
    {Column::Y,
     "y northing north pointy ycoord ycoordinate utmy yutm coordy coordinatey posy ypos utmn utmnorth utmnorthing "
     "northings hochwert nordwert ykoord ykoordinate koordy nkoord coordenaday coordinatay coordonnéey "
     "ycoördinaat ?hw ?n ?nord ?norte ?noord ?norr"},
    {Column::Z, "z"},
    {Column::Longitude,
     "lon longitude lng long decimallongitude gpslon gpslongitude längengrad laengengrad geografischelänge "
     "geographischelänge longitud longitudine lengtegraad längdgrad længdegrad lengdegrad pituusaste "
     "długośćgeograficzna zeměpisnádélka долгота довгота ?länge ?laenge ?lengte ?długość"},
    {Column::Latitude,
     "lat latitude decimallatitude gpslat gpslatitude breitengrad geografischebreite geographischebreite latitud "
     "latitudine breedtegraad breddgrad breddegrad leveysaste szerokośćgeograficzna zeměpisnášířka широта ?breite "
     "?breedte ?szerokość"},
    {Column::Position,
     "wkt geometry geom thegeom wktgeom wkbgeometry geometrie geometria geopoint2d geopoint geoshape shape point "
     "latlon latlng latlong latitudelongitude lonlat lnglat longlat longitudelatitude xy coordinates coords "
     "coordinate koordinaten coordonnées coordenadas coördinaten współrzędne position location geolocation "
     "geolocalisation localisation standort ubicación posizione gps geo geojson"},
    {Column::Species,
     "species speciesname treespecies speciescode scientificname speciesscientificname sciname latinname "
     "botanicalname specieslatin spclatin taxon binomial spp baumart art artbot artlat artlatein artname "
     "botanischername wissenschaftlichername lateinischername gattungart espèce essence nomlatin nomscientifique "
     "nombotanique especie espécie nombrecientífico nomecientífico nomcientífic specie nomescientifico boomsoort "
     "soort soortnaam latijnsenaam wetenschappelijkenaam trädslag trädart træart treslag puulaji laji gatunek druh "
     "dřevina fafaj вид порода genus gattung genre género genere geslacht rodzaj commonname speciescommonname "
     "spccommon vernacularname artdtsch deutschername nomcommun nomfrançais libelléfrançais nombrecomún nomecomum "
     "nomecomune nederlandsenaam"},
    {Column::Height,
     "height treeheight ht h totalheight heighttotal hgt totht heightrange heightclass baumhöhe baumhoehe höhe hoehe "
     "hauteur hauteurtotale hauteurarbre hauteurdelarbre altura alturatotal alçada altezza altezzatotale boomhoogte "
     "hoogte hoogteklasse trädhöjd höjd hoejd højde hoejde høyde korkeus pituus wysokość výška magasság înălțime "
     "visina высота висота височина"},
    {Column::Scale, "scale skalierung échelle escala scala schaal skala"},
    {Column::Yaw, "yaw rotation drehung rotación rotazione rotação rotatie obrót"},
};

struct KnownHeading {
  std::string key;
  Column column;
};

/// Of the Latin letters in `kHeadings`.
std::string withoutAccents(std::string name) {
  constexpr std::pair<std::string_view, std::string_view> kPlain[] = {
      {"áãäă", "a"}, {"æ", "ae"}, {"çć", "c"}, {"éèě", "e"}, {"íî", "i"}, {"ł", "l"},
      {"öøó", "o"},  {"ř", "r"},  {"śš", "s"}, {"ț", "t"},   {"ú", "u"},  {"ý", "y"}};
  constexpr size_t kLetterBytes = 2;
  for (const auto& [accented, plain] : kPlain) {
    for (size_t i = 0; i < accented.size(); i += kLetterBytes) {
      const std::string_view letter = accented.substr(i, kLetterBytes);
      for (size_t at = name.find(letter); at != std::string::npos; at = name.find(letter))
        name.replace(at, kLetterBytes, plain);
    }
  }
  return name;
}

/// A name with accents is also known with plain letters in their place.
std::vector<KnownHeading> knownHeadings() {
  std::vector<KnownHeading> known;
  for (int rank = 0; const auto& [role, names] : kHeadings) {
    for (const auto word : std::views::split(names, ' ')) {
      const std::string name(word.begin(), word.end());
      const Column column{role, 1, ++rank, name.starts_with('?')};
      for (const std::string& key : {headingKey(name), headingKey(withoutAccents(name))}) {
        if (!key.empty()) known.push_back({key, column});
      }
    }
  }
  return known;
}

/// The factor that what follows a name in its heading stands for, if it may follow.
std::optional<double> unitAfterName(std::string_view rest, Column::Role role) {
  if (rest.empty()) return 1;
  if (role == Column::Species || role == Column::Scale) return std::nullopt;
  if (role != Column::Height && role != Column::Yaw) {
    // Coordinates are in the unit of their system, whatever the heading says.
    const bool isSystem = isAmong("wgs84 wgs 84 4326 dd utm etrs89 l93 lambert93 lambert lv95 lv03 rd osgb", rest);
    const bool isUnit = unitNamed(rest, Quantity::Length) || unitNamed(rest, Quantity::Angle);
    return isSystem || isUnit ? std::optional(1.0) : std::nullopt;
  }
  const Quantity quantity = role == Column::Height ? Quantity::Length : Quantity::Angle;
  if (const auto unit = unitNamed(rest, quantity)) return unit;
  return isAmong("in en em", rest.substr(0, 2)) ? unitNamed(rest.substr(2), quantity) : std::nullopt;
}

}  // namespace

std::string headingKey(std::string_view heading) {
  const std::string text = lowerCase(std::string(heading));
  std::string key;
  for (size_t i = 0; i < text.size(); ++i) {
    const auto lead = uint8_t(text[i]), next = uint8_t(text[i + 1]);
    if ((lead >= '0' && lead <= '9') || (lead >= 'a' && lead <= 'z')) key += text[i];
    if ((lead != 0xD0 && lead != 0xD1) || next >> 6 != 2) continue;
    // A Cyrillic letter, of which the capitals lie 32 before the small ones.
    int letter = (lead & 31) << 6 | (next & 63);
    if (letter >= 0x410 && letter < 0x430) letter += 32;
    key += {char(0xC0 | letter >> 6), char(0x80 | (letter & 63))};
  }
  return key;
}

std::optional<Column> Column::named(std::string_view heading) {
  static const std::vector<KnownHeading> kKnown = knownHeadings();
  const std::string key = headingKey(heading);
  for (auto [name, column] : kKnown) {
    const auto unit = key.starts_with(name) ? unitAfterName(key.substr(name.size()), column.role) : std::nullopt;
    column.unit = unit.value_or(1);
    if (unit) return column;
  }
  // A Shapefile cuts headings to ten letters.
  constexpr size_t kCutLength = 10, kShortestCutKey = 8;
  for (const auto& [name, column] : kKnown) {
    const bool isCut = heading.size() == kCutLength && key.size() >= kShortestCutKey && name.starts_with(key);
    if (isCut && column.role >= Species) return column;
  }
  return std::nullopt;
}

Column Column::stated(std::string_view heading, Role role) {
  if (const auto known = named(heading); known && known->role == role) return {role, known->unit};
  const Words words = wordsOf(heading);
  return {role, words.size() > 1 ? unitAfterName(words.back(), role).value_or(1) : 1};
}

}  // namespace farfield::import
