#include "io/text.h"

#include "io/error.h"
#include "tests/io/fixtures.h"

namespace sunder::fixtures {
namespace {

TEST(Text, NumbersArePartedByCommasOrSpace) {
    const std::vector<double> expected{-1, 0.5, 2000};
    for (const char* text : {"-1,0.5,2e3", "-1, +.5, 2000", " -1\t0.5  2E+3 "}) {
        EXPECT_EQ(io::parse_numbers(text, 3), expected) << text;
    }
}

TEST(Text, AnythingButTheRightCountOfFiniteNumbersIsRefused) {
    for (const char* text : {"", "1,2", "1,2,3,4", "1,,3", "1,2,nan", "1,2,inf", "1,2,1e999", "1,2,3m", "1,2,+-3"}) {
        EXPECT_THROW(io::parse_numbers(text, 3), io::BadInput) << text;
    }
}

TEST(Text, ADecimalCommaIsRefusedRatherThanMisread) {
    EXPECT_THROW(io::parse_numbers("1,5 2 3", 3), io::BadInput);
    EXPECT_THROW(io::parse_numbers("1,5 2,5", 3), io::BadInput);
}

TEST(Text, WholeNumbersAreDecimalAndInRange) {
    EXPECT_EQ(io::parse_whole("010"), 10u);
    EXPECT_EQ(io::parse_whole("18446744073709551615"), UINT64_MAX);
    for (const char* text : {"-1", "0", "11", "1.5", "0x2", "18446744073709551617"}) {
        EXPECT_THROW(io::parse_whole(text, 1, 10), io::BadInput) << text;
    }
}

TEST(Text, ColoursAreSrgbInAnyOfTheirSpellings) {
    for (const char* text : {"#ff8800", "FF8800", "f80", "1,0.533333,0"}) {
        const Vec3 color = io::parse_color(text).value();
        EXPECT_EQ(color.x, 1);
        EXPECT_NEAR(color.y, 0.2462, 1e-4);  // ((136 / 255 + 0.055) / 1.055) ^ 2.4
        EXPECT_EQ(color.z, 0);
    }
    EXPECT_FALSE(io::parse_color("brick, red.png"));
    EXPECT_THROW(io::parse_color("255,136,0"), io::BadInput);
}

TEST(Text, SitesMayHaveCommentsBlankLinesAndWindowsHabits) {
    EXPECT_EQ(io::parse_sites("\xEF\xBB\xBF# x y z\r\n1 2 3\r\n\r\n4,5,6 # last"),
              (std::vector<DVec3>{{1, 2, 3}, {4, 5, 6}}));
}

TEST(Text, ABadSiteIsNamedByItsLine) {
    EXPECT_TRUE(contains(error_of([] { io::parse_sites("1 2 3\r\n\r\n1 2\r\n"); }), "line 3: \"1 2\""));
}

TEST(Text, NoSitesAndTooManyAreRefused) {
    EXPECT_THROW(io::parse_sites("# nothing\n"), io::BadInput);
    std::string text;
    for (std::uint32_t site = 0; site < limits::pieces; ++site) text += "0 0 0\n";
    EXPECT_EQ(io::parse_sites(text).size(), limits::pieces);
    EXPECT_THROW(io::parse_sites(text + "1 1 1"), io::BadInput);
}

}  // namespace
}  // namespace sunder::fixtures
