#include <set>

#include "apps/sandbox/editor/sheets.h"
#include "io/files.h"
#include "tests/sandbox/yard.h"

namespace sunder::sandbox {
namespace {

using fixtures::contains, fixtures::error_of, fixtures::replaced;

class Editor : public Yard {
protected:
    static std::vector<Sheet> sheets(const Session& session) {
        return sheets_of(session.def().content, session.scene(), session.drafts());
    }

    /// How many items of a file's list have rows in the sheets of a subject.
    static std::size_t items_in(const std::string& subject, const Session& session) {
        std::set<std::string> places;
        for (const Sheet& sheet : sheets(session)) {
            if (!sheet.title.ends_with(subject)) continue;
            for (const Property& property : sheet.properties) places.insert(property.path.at(1));
        }
        return places.size();
    }

    /// As the panel does.
    static void set(Session& session, const std::string& title, const std::vector<std::string>& path, float value) {
        for (Sheet& sheet : sheets(session)) {
            for (Property& property : sheet.properties) {
                if (sheet.title != title || property.path != path) continue;
                property.value = value;
                Drafts drafts = session.drafts();
                drafts.edits.push_back({sheet.file, path, property.text()});
                return session.reload(drafts);
            }
        }
        FAIL() << "there is no such property";
    }
};

TEST_F(Editor, AChangedCutterCutsTheSameHoleAgainAndASaveKeepsTheRestOfTheFile) {
    const std::string text = "\xEF\xBB\xBF" +
                             std::string("{\r\n\t\"materials\": {\"drywall\": {\"density\": 7.0e2}},\r\n") +
                             scene("drywall").substr(1);
    Session& session = open(text);
    play(R"({"fire": true})");
    const double hole = session.world().removed_volume();
    set(session, "yard: drywall", {"materials", "drywall", "cutting", "bullet", "size"},
        3 * drywall.cutting.bullet.size);
    EXPECT_NEAR(session.world().removed_volume() / hole, 9, 1.5) << "three times as wide, and as ragged";
    EXPECT_EQ(io::read_file(path("yard.json")), text);

    const std::string theirs = replaced(text, "\"off\"", "\"physical\"");
    write("yard.json", theirs);
    session.save_drafts();
    EXPECT_EQ(io::read_file(path("yard.json")),
              replaced(theirs, "7.0e2", R"(7.0e2, "cutting": {"bullet": {"size": 6}})"));
    EXPECT_TRUE(session.drafts().edits.empty());
}

TEST_F(Editor, ARefusedValueChangesNothing) {
    Session& session = open(scene());
    play(R"({"fire": true})");
    const std::uint64_t hash = session.world().hash();
    const auto edit = [&] { set(session, "yard: concrete", {"materials", "concrete", "density"}, -1); };
    EXPECT_TRUE(contains(error_of(edit), "materials.concrete.density"));
    EXPECT_EQ(session.world().hash(), hash);
    EXPECT_TRUE(session.drafts().edits.empty());
}

TEST_F(Editor, DamageIsChangedForTheScenesHitsAndForTheWeapons) {
    const std::string blast = R"({"type": "blast", "at": [4, 1.5, 0], "radius": 1, "energy": 1})";
    Session& session = open(R"({"events": [{"tick": 3, "hit": )" + blast + "}]," + scene("drywall").substr(1));
    play(R"({"ticks": 5})");
    EXPECT_TRUE(session.world().bodies().empty());
    set(session, "yard: hits", {"events", "0", "hit", "energy"}, 1e7f);
    EXPECT_FALSE(session.world().bodies().empty());
    set(session, "yard: weapons", {"sandbox", "weapons", "rifle", "energy"}, 42);
    EXPECT_EQ(session.player().arsenal.weapons[0].energy, 42);
}

TEST_F(Editor, APlacedSceneIsEditedInItsOwnFile) {
    write("wall.json", scene());
    const std::string outer = R"({"parts": [{"kind": "prefab", "asset": "wall.json"}]})";
    Session& session = open(outer);
    set(session, "wall: concrete", {"materials", "concrete", "breaking", "pattern"},
        static_cast<float>(Pattern::tetra));
    EXPECT_EQ(session.world().part(PartId{1})->def.material.breaking.pattern, Pattern::tetra);
    session.save_drafts();
    EXPECT_TRUE(contains(io::read_file(path("wall.json")), R"("pattern": "tetra")"));
    EXPECT_EQ(io::read_file(path("yard.json")), outer);
}

TEST_F(Editor, ItListsTheFirst200HitsAndNoneOfAPlacedScene) {
    const std::string hit =
        R"({"tick": 1, "hit": {"type": "impact", "at": [0, 1, 0], "direction": [0, 0, 1], "energy": 1}})";
    const std::string wall = R"({"events": [)" + repeated(hit, 201) + "]," + scene().substr(1);
    EXPECT_EQ(items_in("hits", open(wall)), 200U);
    write("wall.json", wall);
    EXPECT_EQ(items_in("hits", open(R"({"parts": [{"kind": "prefab", "asset": "wall.json"}]})")), 0U);
}

TEST_F(Editor, ItListsTheFirst200PartsAndRules) {
    std::string parts;
    for (int x = 0; x <= 200; ++x) {
        parts += x == 0 ? "" : ",";
        parts += R"({"kind": "solid", "box": [0, 0, 0, 0.5, 1, 1], "position": [)" + std::to_string(x) + ", 0, 0]}";
    }
    EXPECT_EQ(items_in("parts", open(R"({"parts": [)" + parts + "]}")), 200U);

    const std::string recipe = R"({"sunder_recipe": 1, "rules": [)" + repeated(R"({"levels": [2]})", 201) + "]}";
    const Session baked({{write("cube.obj", fixtures::cube_obj()), write("recipe.json", recipe)}, still()});
    EXPECT_EQ(items_in("rules", baked), 200U);
}

TEST_F(Editor, ARecipeIsBakedAgainAndSaved) {
    const std::string recipe =
        R"({"sunder_recipe": 1, "rules": [{"material": "wood", "pattern": "slice", "levels": [3]}]})";
    Session session({{write("cube.obj", fixtures::cube_obj()), write("recipe.json", recipe)}, still()});
    EXPECT_EQ(session.world().pieces(PartId{1}).size(), 3U);
    set(session, "recipe: rules", {"rules", "0", "levels", "0"}, 5);
    EXPECT_EQ(session.world().pieces(PartId{1}).size(), 5U);
    set(session, "recipe: wood", {"materials", "wood", "density"}, 800);
    EXPECT_NEAR(session.world().island(ground)->mass.kilograms, 800, 1);
    session.save_drafts();
    EXPECT_EQ(io::read_file(path("recipe.json")),
              replaced(recipe, "[3]}]", R"([5]}], "materials": {"wood": {"density": 800}})"));
}

TEST_F(Editor, EveryPropertyIsReadBackFromBothEndsOfItsRange) {
    const Session& session = open(scene());
    for (const bool is_high : {false, true}) {
        Drafts drafts;
        std::vector<std::string> written, read;
        for (Sheet& sheet : sheets(session)) {
            for (Property& property : sheet.properties) {
                property.value = is_high ? property.most : property.least;
                property.color = {0.2f, 0.4f, is_high ? 1.0f : 0.0f};
                drafts.edits.push_back({sheet.file, property.path, written.emplace_back(property.text())});
                if (sheet.title == "yard: parts" && property.label == "material")
                    drafts.edits.back().value = written.back() = "\"concrete\"";
            }
        }
        for (const Sheet& sheet : sheets_of(session.def().content, session.scene(), drafts)) {
            for (const Property& property : sheet.properties) read.push_back(property.text());
        }
        EXPECT_GT(read.size(), 50U);
        EXPECT_EQ(read, written);
    }
}

}  // namespace
}  // namespace sunder::sandbox
