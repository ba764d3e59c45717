#include "tests/io/fixtures.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <random>

#include "io/vectors.h"

namespace sunder::fixtures {

namespace fs = std::filesystem;

const std::vector<Vec3> cube_corners{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0},
                                     {0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1}};
const std::vector<std::vector<std::uint32_t>> cube_faces{{3, 2, 1, 0}, {4, 5, 6, 7}, {0, 1, 5, 4},
                                                         {1, 2, 6, 5}, {2, 3, 7, 6}, {3, 0, 4, 7}};

FileTest::FileTest() : folder_(fs::temp_directory_path() / fmt::format("sunder tést {:08x}", std::random_device()())) {
    fs::create_directories(folder_);
}

FileTest::~FileTest() {
    fs::remove_all(folder_);
}

fs::path FileTest::write(const std::string& name, const std::string& bytes) const {
    fs::create_directories(path(name).parent_path());
    fs::remove(path(name));  // Overwriting makes ext4 wait for the disk.
    std::ofstream(path(name), std::ios::binary) << bytes;
    return path(name);
}

io::Model FileTest::read(const std::string& name, const std::string& bytes) const {
    return io::read_model(write(name, bytes));
}

testing::AssertionResult FileTest::refuses(const std::string& name, const std::string& bytes,
                                           const std::string& cause) const {
    const std::string message = error_of([&] { read(name, bytes); });
    const testing::AssertionResult is_named = contains(message, name + ": ");
    return is_named ? contains(message, cause) : is_named;
}

std::vector<std::string> FileTest::file_names() const {
    std::vector<std::string> names;
    for (const auto& entry : fs::directory_iterator(folder_)) names.push_back(entry.path().filename().string());
    std::sort(names.begin(), names.end());
    return names;
}

testing::AssertionResult contains(const std::string& text, const std::string& part) {
    return testing::AssertionResult(text.find(part) != text.npos)
           << "looked for \"" << part << "\" in \"" << text << '"';
}

std::string error_of(const std::function<void()>& work) {
    try {
        work();
        return "";
    } catch (const std::runtime_error& error) {
        return error.what();
    }
}

std::string replaced(std::string text, const std::string& old_part, const std::string& new_part) {
    for (std::size_t at = 0; (at = text.find(old_part, at)) != text.npos; at += new_part.size()) {
        text.replace(at, old_part.size(), new_part);
    }
    return text;
}

std::vector<std::uint32_t> cube_triangles() {
    std::vector<std::uint32_t> indices;
    for (const auto& face : cube_faces) {
        indices.insert(indices.end(), {face[0], face[1], face[2], face[0], face[2], face[3]});
    }
    return indices;
}

std::string cube_vertex_lines(const std::string& prefix) {
    std::string lines;
    for (const Vec3& corner : cube_corners) lines += fmt::format("{}{} {} {}\n", prefix, corner.x, corner.y, corner.z);
    return lines;
}

std::string cube_face_lines(const std::string& prefix, std::uint32_t first_index) {
    std::string lines;
    for (const auto& face : cube_faces) {
        lines += prefix;
        for (const std::uint32_t corner : face) lines += fmt::format(" {}", corner + first_index);
        lines += '\n';
    }
    return lines;
}

std::string cube_obj() {
    return cube_vertex_lines("v ") + cube_face_lines("f", 1);
}

std::string png(std::uint8_t red, std::uint8_t green, std::uint8_t blue) {
    return io::encode_png({1, 1, {red, green, blue, 255}});
}

std::vector<double> bounds_of(const io::Model& model) {
    glm::dvec3 low(HUGE_VAL), high(-HUGE_VAL);
    for (const Vec3& position : model.mesh.positions) {
        const glm::dvec3 point = io::to_glm(model.origin) + glm::dvec3(io::to_glm(position));
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    return {low.x, low.y, low.z, high.x, high.y, high.z};
}

}  // namespace sunder::fixtures
