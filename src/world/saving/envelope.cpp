#include "world/saving/envelope.h"

namespace sunder {
namespace {

constexpr std::size_t header_size = 8;
constexpr std::size_t checksum_size = 8;

u64 checksum_of(std::span<const u8> bytes) {
    FieldHasher hasher;
    hasher(u64{bytes.size()});
    for (std::size_t first = 0; first < bytes.size(); first += 8) {
        u64 word = 0;
        for (std::size_t i = 0; i < 8 && first + i < bytes.size(); ++i) word |= u64{bytes[first + i]} << 8 * i;
        hasher(word);
    }
    return hasher.value();
}

}  // namespace

void begin_envelope(const Format& format, Buffer<u8>& out) {
    out.clear();
    ByteWriter writer(out);
    writer(format.letters[0], format.letters[1], format.letters[2], format.letters[3]);
    writer.put(format.version, 4);
}

void end_envelope(Buffer<u8>& out) {
    const u64 checksum = checksum_of(out);
    ByteWriter writer(out);
    writer(checksum);
}

Status open_envelope(const Format& format, std::span<const u8>& bytes) {
    if (bytes.size() < 4 || std::memcmp(bytes.data(), format.letters, 4) != 0)
        return {Error::damaged, format.wrong_kind};
    if (bytes.size() < header_size + checksum_size) return {Error::damaged, format.damaged};
    const std::span<const u8> checked = bytes.first(bytes.size() - checksum_size);
    if (ByteReader(bytes.last(checksum_size)).get<u64>() != checksum_of(checked))
        return {Error::damaged, format.damaged};
    if (ByteReader(bytes.subspan(4)).take(4) > format.version) return {Error::newer, format.newer};
    bytes = checked.subspan(header_size);
    return {};
}

}  // namespace sunder
