#include "yardstick.h"

#include <cmath>
#include <vector>
#include <voro++/voro++.hh>

#include "base/random.h"
#include "session.h"

namespace sunder::bench {
namespace {

double total_volume(const std::vector<DVec3>& sites) {
    const auto blocks = static_cast<int>(std::lround(std::cbrt(static_cast<double>(sites.size()) / 5)));
    voro::container container(0, 1, 0, 1, 0, 1, blocks, blocks, blocks, false, false, false, 8);
    int number = 0;
    for (const DVec3 site : sites) container.put(number++, site.x, site.y, site.z);

    voro::voronoicell_neighbor cell;
    std::vector<int> faces;
    std::vector<int> neighbours;
    std::vector<double> vertices;
    double volume = 0;
    voro::c_loop_all loop(container);
    for (bool more = loop.start(); more; more = loop.inc()) {
        if (!container.compute_cell(cell, loop)) continue;
        cell.face_vertices(faces);
        cell.vertices(loop.x(), loop.y(), loop.z(), vertices);
        cell.neighbors(neighbours);
        volume += cell.volume();
    }
    return volume;
}

}  // namespace

double voro_cells_ms(int count) {
    Random random(1);
    std::vector<DVec3> sites(static_cast<std::size_t>(count));
    for (DVec3& site : sites) site = random.in_box({0, 0, 0}, {1, 1, 1});
    double volume = 0;
    const double ms = median_ms([&] { volume = total_volume(sites); });
    require(std::abs(volume - 1) < 1e-6, "Voro++", "its cells do not fill the cube");
    return ms;
}

}  // namespace sunder::bench
