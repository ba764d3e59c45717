#include "io/json_edit.h"

#include "tests/io/fixtures.h"

namespace sunder::fixtures {
namespace {

std::string edited(const std::string& text, const std::vector<std::string>& path, const std::string& value = "7") {
    return io::with_value(text, path, value);
}

TEST(JsonEdit, ChangesOneValueAndNoOtherByte) {
    const std::string text =
        "\xEF\xBB\xBF { \"b\" :\t1.50e3,\r\n  \"a\": {\"é\": \"}\\\"],\", \"x\": [ 1 , {\"y\":null} ] } }\r\n";
    EXPECT_EQ(edited(text, {"b"}), replaced(text, "1.50e3", "7"));
    EXPECT_EQ(edited(text, {"a", "é"}), replaced(text, R"("}\"],")", "7"));
    EXPECT_EQ(edited(text, {"a", "x", "0"}), replaced(text, "[ 1 ,", "[ 7 ,"));
    EXPECT_EQ(edited(text, {"a", "x", "1", "y"}, "[true]"), replaced(text, "null", "[true]"));
}

TEST(JsonEdit, AddsKeysInTheLayoutOfTheirNeighbours) {
    EXPECT_EQ(edited("{\r\n\t\"a\": 1\r\n}", {"b"}), "{\r\n\t\"a\": 1,\r\n\t\"b\": 7\r\n}");
    EXPECT_EQ(edited(R"({"a": 1})", {"b", "c", "d"}), R"({"a": 1, "b": {"c": {"d": 7}}})");
    EXPECT_EQ(edited(R"({"a": { }})", {"a", "say \"b\""}), R"({"a": {"say \"b\"": 7 }})");
}

TEST(JsonEdit, FindsTheKeyThatAReaderWould) {
    EXPECT_EQ(edited(R"({"a": 1, "a": 2})", {"a"}), R"({"a": 1, "a": 7})");
    EXPECT_EQ(edited(R"({"\u0061": 1})", {"a"}), R"({"\u0061": 7})");
}

TEST(JsonEdit, RefusesWhatItCannotPlace) {
    EXPECT_TRUE(contains(error_of([] { edited(R"({"a": )", {"a"}); }), "not JSON"));
    EXPECT_TRUE(contains(error_of([] { edited("{}", {"a"}, R"(1, "b": 2)"); }), "not JSON"));
    EXPECT_TRUE(contains(error_of([] { edited(R"({"a": 1})", {"a", "b"}); }), "no object"));
    EXPECT_TRUE(contains(error_of([] { edited("[]", {"0"}); }), "empty list"));
    EXPECT_NE(error_of([] { edited("[1]", {"1"}); }), "");
}

}  // namespace
}  // namespace sunder::fixtures
