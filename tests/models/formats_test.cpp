#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>
#include <assimp/scene.h>
#include <gmock/gmock.h>

#include "core/native/webp.h"
#include "import/native/assimp/fbx_groups.h"
#include "models/gltf_sketch.h"

namespace farfield::test {
namespace {

class ObjFile : public testing::Test {
 protected:
  ObjFile() {
    must(writeFile(folder / "Tree.obj",
                   "mtllib Tree.mtl\nv 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                   "usemtl leaf\nf 1/1 2/2 3/3 4/4\n"));
    must(writeFile(folder / "Tree.mtl", "newmtl leaf\nKd 0.6 0.6 0.6\nmap_Kd C:\\art\\LEAF.png\nmap_d holes.png\n"));
    must(import::writePng(folder / "leaf.png", Image({2, 2}, Rgba(0, 200, 0, 255))));
    Image holes({2, 2}, Rgba(255));
    holes.at(1, 0) = {0, 0, 0, 255};
    must(import::writePng(folder / "holes.png", holes));
  }

  ScratchFolder folder;
};

TEST_F(ObjFile, FindsItsImagesAndCutsOutByTheOpacityMap) {
  const world::Model model = must(import::readModel(folder / "Tree.obj"));
  EXPECT_VECTOR(factsOf(model).facing, vec3(0, 0, 6));
  EXPECT_VECTOR(model.vertices[0].uv, vec2(0, 1));
  EXPECT_GT(model.materials[0].alphaCutoff, 0);
  const Image image = must(decodeWebp(model.images[0]));
  EXPECT_EQ(image.at(0, 0), Rgba(0, 200, 0, 255));
  EXPECT_EQ(image.at(1, 0).a, 0);
}

TEST_F(ObjFile, FindsATargaImageByAQuotedPathFromAnotherMachine) {
  std::filesystem::create_directories(folder / "maps/hi");
  // The header of one pixel of true colour, then its blue, green and red.
  must(writeFile(folder / "maps/hi/leaf.tga",
                 Bytes{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 10, 200, 30}));
  must(writeFile(folder / "Tree.mtl", "newmtl leaf\r\nmap_Kd \"C:\\art\\Maps\\Hi\\LEAF.TGA\" \r\n"));
  const world::Model model = must(import::readModel(folder / "Tree.obj"));
  EXPECT_EQ(must(decodeWebp(model.images[0])).at(0, 0), Rgba(30, 200, 10, 255));
}

TEST_F(ObjFile, NamesAMissingMaterialLibrary) {
  std::filesystem::remove(folder / "Tree.mtl");
  EXPECT_THAT(errorOf(import::readModel(folder / "Tree.obj")), testing::HasSubstr("Tree.mtl"));
}

TEST_F(ObjFile, ScalesAndOffsetsItsMapsAsTheirOptionsSay) {
  for (const char* options : {"-o 0.05 0.25 0 -s 0.4 0.5 1", "-s 0.4 0.5 -blendu on -mm 0 1 -o 0.05 0.25"}) {
    must(writeFile(folder / "Tree.mtl", concat("newmtl leaf\n\tmap_Kd ", options, " leaf.png\n")));
    const world::Model model = must(import::readModel(folder / "Tree.obj"));
    EXPECT_VECTOR(model.vertices[0].uv, vec2(0.05f, 0.75f));
    EXPECT_VECTOR(model.vertices[2].uv, vec2(0.45f, 0.25f));
  }
}

TEST_F(ObjFile, AClampedMapDoesNotRepeat) {
  must(writeFile(folder / "Tree.mtl", "newmtl leaf\nmap_Kd -clamp on -s 2 holes.png\n"));
  const world::Model model = must(import::readModel(folder / "Tree.obj"));
  const Image image = must(decodeWebp(model.images[0]));
  // The top right pixel is black, and goes on to the edge of the square.
  for (const float along : {0.45f, 0.6f, 0.9f}) {
    const float u = glm::fract(glm::mix(model.vertices[0].uv.x, model.vertices[1].uv.x, along));
    EXPECT_EQ(image.at(int(u * float(image.size.x)), 0).r, 0) << along;
  }
}

TEST_F(ObjFile, AMissingMapIsANoteUnlessTheShapeOrColourNeedsIt) {
  const auto openWith = [&](const char* maps) {
    must(writeFile(folder / "Tree.mtl", concat("newmtl leaf\n", maps)));
    return import::openModel(folder / "Tree.obj");
  };
  const auto namesIt = testing::HasSubstr("gone.png");
  EXPECT_THAT(must(openWith("map_Kd leaf.png\nmap_Bump -bm 1 gone.png\n")).notes, testing::ElementsAre(namesIt));
  EXPECT_THAT(errorOf(openWith("map_Kd gone.png\n")), namesIt);
  EXPECT_THAT(errorOf(openWith("map_Kd leaf.png\nmap_d gone.png\n")), namesIt);
  Image leaf({2, 1}, Rgba(255));
  leaf.at(0, 0).a = 0;
  must(import::writePng(folder / "leaf.png", leaf));
  EXPECT_THAT(must(openWith("map_Kd leaf.png\nmap_d gone.png\n")).notes, testing::ElementsAre(namesIt));
}

TEST(BinaryFbx, NamesItsLodGroups) {
  using namespace std::string_view_literals;
  // The properties of two Model nodes: each has a name and a class, after their type and length.
  const auto file = "S\13\0\0\0Tree\0\1ModelS\10\0\0\0LodGroup S\13\0\0\0Rock\0\1ModelS\4\0\0\0Mesh"sv;
  EXPECT_THAT(import::lodGroupsOfFbx(file), testing::ElementsAre("Tree"));
}

TEST_F(ObjFile, SavedAsFbxIsInCentimetres) {
  Assimp::Importer importer;
  const aiScene* scene = importer.ReadFile((folder / "Tree.obj").string(), 0);
  for (const char* form : {"fbx", "fbxa"}) {
    ASSERT_EQ(Assimp::Exporter().Export(scene, form, (folder / "Tree.fbx").string()), AI_SUCCESS);
    const world::Model model = must(import::readModel(folder / "Tree.fbx"));
    EXPECT_VECTOR(factsOf(model).high, vec3(0.02f, 0.03f, 0));
    EXPECT_EQ(must(decodeWebp(model.images[0])).at(0, 0), Rgba(0, 200, 0, 255));
  }
}

/// Counts and heights are those that the data's README gives.
TEST(RealModels, HaveTheirDocumentedSize) {
  if (!realData()) GTEST_SKIP();
  const std::vector<std::tuple<const char*, size_t, float>> models = {
      {"pine_ps1/scene.gltf", 1180, 11.84f},
      {"broadleaf_quaternius/tree.gltf", 6265, 7.26f},
      {"flower_bushes.glb", 580, 1.34f},
      {"RockA.glb", 248, 7.41f},
      {"conformance/01_alpha_mask/01_alpha_mask.gltf", 2, 0},
      {"conformance/01_color_attribute/01_color_attribute.gltf", 1, 0},
      {"conformance/09_texture_transform/09_texture_transform.gltf", 2, 0},
      {"conformance/23_multi_prim_vertex_attribute/23_multi_prim_vertex_attribute.gltf", 6, 0},
      {"conformance/DracoMilkTruck/CesiumMilkTruck.gltf", 3624, 0},
      {"conformance/BoxTexturedWebp/BoxTexturedWebp.gltf", 12, 1},
      {"conformance/CesiumBalloonKTX2.glb", 13224, 0},
      {"conformance/MeshPrimitiveModes.gltf", 16, 0},
      {"conformance/TriangleWithoutIndices.gltf", 1, 1},
      {"conformance/BoxTextured_meshopt.glb", 12, 1}};
  for (const auto& [name, triangles, height] : models) {
    const MeshFacts facts = factsOf(must(import::readModel(*realData() / "models" / name)));
    // Triangles without area are dropped.
    EXPECT_NEAR(double(facts.triangles), double(triangles), 0.01 * double(triangles)) << name;
    if (height > 0) EXPECT_NEAR(facts.high.y - facts.low.y, height, 0.01) << name;
  }
}

}  // namespace
}  // namespace farfield::test
