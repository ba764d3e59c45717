#include "io/files.h"

#include "io/error.h"
#include "tests/io/fixtures.h"

namespace sunder::fixtures {
namespace {

namespace fs = std::filesystem;
using Files = FileTest;
using Names = std::vector<std::string>;

const Names parts{"ne", "w"};

TEST_F(Files, AMissingOrEmptyFileOrAFolderIsRefusedByName) {
    write("folder.obj/empty.obj", "");
    EXPECT_TRUE(contains(error_of([&] { io::read_file(path("absent.obj")); }), "absent.obj: there is no such file"));
    EXPECT_TRUE(
        contains(error_of([&] { io::read_file(path("folder.obj/empty.obj")); }), "empty.obj: the file is empty"));
    EXPECT_TRUE(contains(error_of([&] { io::read_file(path("folder.obj")); }), "folder.obj: it is a folder"));
}

TEST_F(Files, ACommitReplacesEveryFileAndLeavesNothingElse) {
    {
        io::OutputFiles files;
        files.stage(write("a", "old"), parts);
        files.stage(path("b"), parts);
        EXPECT_EQ(io::read_file(path("a")), "old");
        files.commit();
    }
    EXPECT_EQ(io::read_file(path("a")), "new");
    EXPECT_EQ(io::read_file(path("b")), "new");
    EXPECT_EQ(file_names(), (Names{"a", "b"}));
}

TEST_F(Files, WhenTheLastCannotBeReplacedTheOthersArePutBack) {
    {
        io::OutputFiles files;
        files.stage(write("a", "old"), parts);
        files.stage(path("b"), parts);
        files.stage(path("c"), parts);
        write("c/in the way", "x");
        EXPECT_THROW(files.commit(), io::FileError);
    }
    EXPECT_EQ(io::read_file(path("a")), "old");
    EXPECT_EQ(file_names(), (Names{"a", "c"}));
}

TEST_F(Files, ALinkIsWrittenThroughAndPermissionsAreKept) {
    const fs::perms owner_only = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(write("real", "old"), owner_only);
    fs::create_symlink("real", path("link"));
    io::write_file(path("link"), parts);
    EXPECT_TRUE(fs::is_symlink(path("link")));
    EXPECT_EQ(io::read_file(path("real")), "new");
    EXPECT_EQ(fs::status(path("real")).permissions(), owner_only);
}

}  // namespace
}  // namespace sunder::fixtures
