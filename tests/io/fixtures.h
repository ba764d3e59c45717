#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "io/model.h"

namespace sunder::fixtures {

/// Gives each test an empty folder, whose name has a space and an accent.
class FileTest : public testing::Test {
protected:
    FileTest();
    ~FileTest() override;

    std::filesystem::path path(const std::string& name) const { return folder_ / name; }
    std::filesystem::path write(const std::string& name, const std::string& bytes) const;
    io::Model read(const std::string& name, const std::string& bytes) const;

    /// Whether reading fails with a message that has the file's name and `cause`.
    testing::AssertionResult refuses(const std::string& name, const std::string& bytes, const std::string& cause) const;

    /// Sorted.
    std::vector<std::string> file_names() const;

private:
    std::filesystem::path folder_;
};

testing::AssertionResult contains(const std::string& text, const std::string& part);

/// What `work` throws; empty if it does not.
std::string error_of(const std::function<void()>& work);

std::string replaced(std::string text, const std::string& old_part, const std::string& new_part);

template <class T>
std::string bytes_of(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// The unit cube, as six quads.
extern const std::vector<Vec3> cube_corners;
extern const std::vector<std::vector<std::uint32_t>> cube_faces;
std::vector<std::uint32_t> cube_triangles();

/// Lines such as "v 0 1 0" and "f 1 2 3 4", with these beginnings.
std::string cube_vertex_lines(const std::string& prefix);
std::string cube_face_lines(const std::string& prefix, std::uint32_t first_index);
std::string cube_obj();

/// An image of one pixel.
std::string png(std::uint8_t red, std::uint8_t green, std::uint8_t blue);

/// In the frame of the model's file, as {min x, min y, min z, max x, max y, max z}.
std::vector<double> bounds_of(const io::Model& model);

}  // namespace sunder::fixtures
