#include <gmock/gmock.h>

#include "builder/material/material.h"
#include "builder/recipe.h"
#include "core/native/file.h"
#include "import/image_file.h"
#include "material/sample_maps.h"
#include "support/folders.h"
#include "support/results.h"

namespace farfield::test {
namespace {

/// One material, saved as various tools do. Whichever way, the site must get the same files.
class TextureSet : public testing::Test {
 protected:
  /// Each picture is a name and a letter for each channel: 1, 2 and 3 of the colour, x, y and z of the normal, height,
  /// roughness, gloss, occlusion, or 0 and 9 for black and white. One letter is a grey picture.
  using Pictures = std::vector<std::pair<std::string, std::string>>;

  static uint8_t channelAt(char letter, vec2 uv) {
    const auto fall = [&](vec2 along) { return 25 * (bumps(uv - 0.001f * along) - bumps(uv + 0.001f * along)); };
    const vec3 normal = 0.5f + 0.5f * glm::normalize(vec3(fall({1, 0}), -fall({0, 1}), 1));
    const float roughness = std::round(60 + 60 * uv.x) / 255;
    const std::array values{0.6f,      uv.y,      0.2f,          normal.x,     normal.y, normal.z,
                            bumps(uv), roughness, 1 - roughness, 1 - uv.y / 2, 0.0f,     1.0f};
    return uint8_t(std::lround(255 * values.at(std::string_view("123xyzhrgo09").find(letter))));
  }

  std::filesystem::path save(const Pictures& pictures) {
    const auto folder = scratch / concat("set", ++sets_);
    std::filesystem::create_directory(folder);
    for (const auto& [name, letters] : pictures) {
      const std::string four = (letters.size() == 1 ? std::string(3, letters[0]) : letters) + "9";
      const Image image = rasterOf({32, 32}, [&](vec2 uv) {
        return Rgba(channelAt(four[0], uv), channelAt(four[1], uv), channelAt(four[2], uv), channelAt(four[3], uv));
      });
      Bytes tga{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32, 0, 32, 0, 32, 0x20};
      for (const Rgba pixel : image.pixels) tga.insert(tga.end(), {pixel.b, pixel.g, pixel.r, pixel.a});
      must(writeFile(folder / name, name.ends_with(".tga") ? tga : must(import::encodePng(image))));
    }
    return folder;
  }

  Bytes filesOf(const builder::MaterialRecipe& recipe) {
    notes.clear();
    const auto built = builder::buildMaterial(recipe, *site, {.note = [&](std::string_view line) { notes += line; }});
    return world::encodeRecord(must(built).layer.maps.at(0));
  }

  Bytes plainFiles(bool withOcclusion) {
    Pictures pictures{{"a_color.png", "123"}, {"a_height.png", "h"}, {"a_nor_gl.png", "xyz"}, {"a_rough.png", "r"}};
    if (withOcclusion) pictures.emplace_back("a_ao.png", "o");
    return filesOf({.source = save(pictures)});
  }

  /// A [[materials]] table with these keys, in a world.toml beside the sets.
  Result<builder::MaterialRecipe> recipeWith(const std::string& keys) {
    must(writeFile(scratch / "world.toml", "[terrain]\nsource = 'dem.tif'\n[[materials]]\n" + keys));
    FF_TRY(const builder::Recipe recipe, builder::readRecipe(scratch / "world.toml"));
    FF_CHECK(builder::checkMaterialSource(recipe.materials[0].material));
    return recipe.materials[0].material;
  }

  ScratchFolder scratch;
  std::unique_ptr<builder::SiteWriter> site = must(builder::SiteWriter::open(scratch / "site"));
  std::string notes;

 private:
  int sets_ = 0;
};

TEST_F(TextureSet, IsTheSameUnderTheNamesOfEveryTool) {
  const Bytes plain = plainFiles(false);
  for (const Pictures& pictures : std::vector<Pictures>{
           {{"Rock_Albedo.png", "123"}, {"Rock_H.png", "h"}, {"Rock_N.png", "xyz"}, {"Rock_R.png", "r"}},
           {{"T_Rough_Stone_D.tga", "123"},
            {"T_Rough_Stone_H.tga", "h"},
            {"T_Rough_Stone_N.tga", "xyz"},
            {"T_Rough_Stone_R.tga", "r"}},
           {{"B_COL_VAR1_3K.png", "123"}, {"B_DISP16_3K.png", "h"}, {"B_NRM16_3K.png", "xyz"}, {"B_GLOSS_3K.png", "g"}},
           {{"lawn.png", "123"}, {"lawn_h.png", "h"}, {"lawn_n.png", "xyz"}, {"lawn_smoothness.png", "g"}},
           {{"diffuse_mud_a.png", "123"},
            {"heightmap_mud_a.png", "h"},
            {"normalmap_mud_a.png", "xyz"},
            {"rough_mud_a.png", "r"}},
           {{"a_baseColor.png", "123"},
            {"a_height.png", "h"},
            {"a_normal.png", "xyz"},
            {"a_metallicRoughness.png", "9r0"}},
           {{"a_AlbedoTransparency.png", "123"},
            {"a_Height.png", "h"},
            {"a_Normal.png", "xyz"},
            {"a_MetallicSmoothness.png", "000g"}},
           {{"a_alb_ht.png", "123h"}, {"a_nrm_rgh.png", "xyzr"}},
           {{"grass_albedo_bump.tga", "123h"}, {"grass_normal_roughness.tga", "xyzr"}},
           {{"rusty_metal_diff.png", "123"},
            {"rusty_metal_disp.png", "h"},
            {"rusty_metal_nor.png", "xyz"},
            {"rusty_metal_gloss.png", "g"}}}) {
    EXPECT_EQ(filesOf({.source = save(pictures)}), plain) << pictures[0].first;
    EXPECT_EQ(notes, "") << pictures[0].first;
  }
}

TEST_F(TextureSet, HasItsOcclusionAndRoughnessInEveryPacking) {
  const Bytes plain = plainFiles(true);
  for (const auto& packed : Pictures{{"T_a_ORM.png", "or0"},
                                     {"T_a_OcclusionRoughnessMetallic.png", "or0"},
                                     {"t_a_occlusionroughnessmetallic.png", "or0"},
                                     {"T_a_RMA.png", "r0o"},
                                     {"T_a_MRAO.png", "0ro"},
                                     {"T_a_MaskMap.png", "0o0g"},
                                     {"T_a_metal_rough_ao.png", "0ro"}}) {
    const auto folder = save({{"T_a_BC.png", "123"}, {"T_a_H.png", "h"}, {"T_a_N.png", "xyz"}, packed});
    EXPECT_EQ(filesOf({.source = folder}), plain) << packed.first;
  }
  EXPECT_EQ(filesOf({.source = save({{"T_a_2K_D.png", "123"}, {"T_a_2K_N.png", "xyz"}, {"T_a_2K_ORDp.png", "orh"}})}),
            plain);
}

TEST_F(TextureSet, SavedWithoutTheAlphaThatItsNamePromisesIsNoMirror) {
  const auto folder = save({{"a_color.png", "123"}, {"a_MetallicSmoothness.png", "000"}});
  EXPECT_FLOAT_EQ(must(builder::buildMaterial({.source = folder}, *site)).layer.meanRoughness, 0.8f);
}

TEST_F(TextureSet, ListsEveryPictureThatIsLeftUnused) {
  filesOf({.source = save({{"a_color.png", "123"},
                           {"a_height.png", "h"},
                           {"a_metallic.png", "0"},
                           {"a_SpecularColor.png", "0"},
                           {"a_normal.dds", "xyz"},
                           {"odd.png", "r"},
                           {"licence.txt", "0"}})});
  EXPECT_THAT(notes, testing::EndsWith("does not use a_SpecularColor.png, a_metallic.png, a_normal.dds, odd.png"));
}

TEST_F(TextureSet, TakesMapsThatKeysNameOneByOne) {
  const Bytes plain = plainFiles(true);
  save({{"one.png", "123"}, {"two.png", "xyz"}, {"three.png", "ho0g"}});
  const std::string packed =
      "height_map = 'set2/three.png'\ngloss_map = { source = 'set2/three.png', channel = 'alpha' }\n"
      "occlusion_map = { source = 'set2/three.png', channel = 'green' }\n";
  EXPECT_EQ(filesOf(must(recipeWith("color_map = 'set2/one.png'\nnormal_map = 'set2/two.png'\n" + packed))), plain);
  EXPECT_EQ(filesOf(must(recipeWith("source = 'set2'\nnormal_map = 'two.png'\n" + packed))), plain);
}

TEST_F(TextureSet, IsChosenFromAFolderOfSeveralByItsColourMap) {
  const Bytes plain = plainFiles(false);
  save({{"a_D.png", "9"},
        {"a_H.png", "r"},
        {"a_AO.png", "o"},
        {"b_D.png", "123"},
        {"b_H.png", "h"},
        {"b_N.png", "xyz"},
        {"b_R.png", "r"}});
  EXPECT_EQ(filesOf(must(recipeWith("source = 'set2'\ncolor_map = 'b_D.png'"))), plain);
}

TEST_F(TextureSet, KeysThatDoNotFitAreNamed) {
  EXPECT_THAT(errorOf(recipeWith("relief = 1")), testing::HasSubstr("\"source\" or \"color_map\""));
  EXPECT_THAT(errorOf(recipeWith("source = 'starter:rock'\nnormal_map = 'n.png'")), testing::HasSubstr("its own maps"));
  EXPECT_THAT(errorOf(builder::buildMaterial(must(recipeWith("color_map = 'gone.png'")), *site)),
              testing::HasSubstr("gone.png"));
}

}  // namespace
}  // namespace farfield::test
