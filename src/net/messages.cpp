#include "net/messages.h"

namespace sunder::net {
namespace {

constexpr u32 request_bits = 10;
constexpr u32 tick_bits = 12;
static_assert(limits::waiting_requests < 1 << (request_bits - 1));

/// Calls `code(value)` for each of at most `most`.
template <class List, class Code>
void code_list(BitCoder& coder, List& list, u32 most, Code code) {
    if (coder.is_reading()) list.clear();
    for (u32 index = 0; coder.flag(index < list.size()) && coder.require(index < most); ++index) {
        if (coder.is_reading()) list.push_back({});
        code(list[index]);
    }
}

void code_text(BitCoder& coder, Buffer<char>& text) {
    const std::span<const u8> bytes = coder.counted_bytes({reinterpret_cast<const u8*>(text.data()), text.size()});
    if (coder.is_reading()) text.assign({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

PartId code_part(BitCoder& coder, PartId part) {
    return PartId{coder.bounded(static_cast<u32>(part), none, 4)};
}

}  // namespace

void code_welcome(BitCoder& coder, Welcome& welcome) {
    welcome.tick_rate = coder.bounded(welcome.tick_rate, 240, 6);
    coder.require(welcome.tick_rate >= 10);
    welcome.grades_bonds = coder.flag(welcome.grades_bonds);
    for (float* value : {&welcome.gravity.x, &welcome.gravity.y, &welcome.gravity.z}) *value = coder.real(*value);
    code_text(coder, welcome.level);
    coder.require(welcome.level.size() <= limits::level_bytes);
    code_list(coder, welcome.shapes, none, [&](ShapeName& shape) {
        shape.hash = coder.bits(shape.hash, 64);
        code_text(coder, shape.name);
    });
}

void code_frame_head(BitCoder& coder, FrameHead& head, u64 tick_before) {
    head.starts_over = coder.flag(head.starts_over);
    const u64 base = head.starts_over ? 0 : tick_before;
    head.tick = base + coder.number(head.tick - base, 1);
    coder.require(head.tick < last_tick);
}

void code_input(BitCoder& coder, Input& input, PeerId last) {
    const u64 step = static_cast<u64>(input.from) - static_cast<u64>(last);
    input.from = PeerId{static_cast<u64>(last) + (coder.flag(step < 256) ? coder.number(step) : coder.bits(step, 64))};
    input.bytes = coder.counted_bytes(input.bytes);
    coder.require(input.bytes.size() <= limits::input_bytes);
}

void code_ruling(BitCoder& coder, Ruling& ruling, u32 requests) {
    ruling.request = static_cast<u32>(widened(coder.bits(ruling.request, request_bits), request_bits, requests));
    ruling.is_approved = coder.flag(ruling.is_approved);
    ruling.command = coder.bounded(ruling.command + 1, none) - 1;
}

void code_hashes(BitCoder& coder, Buffer<PartHash>& hashes) {
    code_list(coder, hashes, most_parts_a_check + 1, [&](PartHash& own) {
        own.part = code_part(coder, own.part);
        own.hash = static_cast<u32>(coder.bits(own.hash, 32));
    });
}

void code_parts(BitCoder& coder, Buffer<PartId>& parts) {
    code_list(coder, parts, most_parts_a_repair, [&](PartId& part) { part = code_part(coder, part); });
}

u64 code_tick(BitCoder& coder, u64 tick, u64 near) {
    return widened(coder.bits(tick, tick_bits), tick_bits, near);
}

void code_aim(BitCoder& coder, Aim& aim, u64 near_tick) {
    aim.tick = code_tick(coder, aim.tick, near_tick);
    if (coder.flag(aim.only.has_value())) aim.only = code_body(coder, aim.only.value_or(ground));
}

}  // namespace sunder::net
