#pragma once

namespace sunder::bench {

/// Budgets are written for a machine on which `voro_cells_ms(1000)` is this.
inline constexpr double reference_yardstick_ms = 16;

/// The time that Voro++ takes to make the cells of `count` uniform sites in a unit cube, with about 5 sites a block,
/// and to copy out their faces, vertices, neighbours and volumes.
double voro_cells_ms(int count);

}  // namespace sunder::bench
