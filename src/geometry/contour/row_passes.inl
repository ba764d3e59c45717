// The bodies of RowPasses, compiled once for each instruction set. `Rows` has the functions of ByteRows.

template <class Rows>
void find_solid(const u8* values, Int3 size, u64* solid) {
    const Rows rows{static_cast<u32>(size.x)};
    const u64 full = low_bits(rows.count);
    for (i32 row = 0; row < size.y * size.z; ++row) solid[row] = rows.zero(values + row * size.x) ^ full;
}

template <class Rows>
void compare(const u8* values, Int3 size, const u64* solid, const std::array<u64*, 3>& alike) {
    const Rows rows{static_cast<u32>(size.x)};
    u64* const along_x = alike[0];
    u64* const along_y = alike[1];
    u64* const along_z = alike[2];
    along_x[0] = 0;
    for (i32 x = 1; x < size.x; ++x) along_x[0] |= u64{values[x] == values[x - 1]} << x;
    for (i32 row = 1; row < size.y * size.z; ++row) {
        if (solid[row] == 0) continue;
        const u8* own = values + row * size.x;
        const u64 x = rows.equal(own, own - 1);
        const u64 y = rows.equal(own, own - size.x);
        const u64 z = row >= size.y ? rows.equal(own, own - size.x * size.y) : 0;
        along_x[row] = x;
        along_y[row] = y;
        along_z[row] = z;
    }
}

/// Swaps the upper half of each block of 2 × `half` bits in `low` with the lower half in `high`.
template <u32 half>
void swap_halves(u64& low, u64& high) {
    const u64 change = (low >> half ^ high) & ~u64{0} / ((u64{1} << half) + 1);
    low ^= change << half;
    high ^= change;
}

/// Two rounds of a transposition in one pass over the rows.
template <u32 quarter>
void swap_quarters(u64* rows, u32 side, u32 height) {
    const std::size_t count = quarter * height;
    for (u64* own = rows; own != rows + side * height; own += 4 * count) {
        for (u64* row = own; row != own + count; ++row) {
            u64 a = row[0], b = row[count], c = row[2 * count], d = row[3 * count];
            swap_halves<2 * quarter>(a, c);
            swap_halves<2 * quarter>(b, d);
            swap_halves<quarter>(a, b);
            swap_halves<quarter>(c, d);
            row[0] = a;
            row[count] = b;
            row[2 * count] = c;
            row[3 * count] = d;
        }
    }
}

void transpose(u64* rows, u32 side, u32 height) {
    if (side > 16) swap_quarters<16>(rows, side, height);
    if (side > 4) swap_quarters<4>(rows, side, height);
    swap_quarters<1>(rows, side, height);
}

template <class Rows>
constexpr RowPasses passes{find_solid<Rows>, compare<Rows>, transpose};
