#include "reader.h"

#include <cstdio>

namespace sunder::c {
namespace {

thread_local char last_error[320];

static_assert(static_cast<int>(Error::out_of_memory) == SUNDER_STATUS_OUT_OF_MEMORY);

}  // namespace

bool Reader::fail(sunder_status status, const char* message, const char* subject) {
    if (is_ok()) {
        status_ = status;
        std::snprintf(last_error, sizeof last_error, "%s: %s%s", function_, subject, message);
    }
    return false;
}

bool Reader::check(Status status) {
    return status ? is_ok() : fail(static_cast<sunder_status>(status.error), status.message);
}

std::shared_ptr<Object> Reader::alive(std::shared_ptr<Object> object) {
    if (!object) fail(SUNDER_STATUS_STALE_HANDLE, "a handle has been destroyed, was never made, or is of another type");
    return object;
}

void Reader::widen(const char* type, const void* record, void* room, std::uint32_t size) {
    std::uint32_t given = 0;
    std::memcpy(&given, record, sizeof given);
    sunder_defaults(type, room, size);
    if (given == 0 || given % sizeof given != 0) {
        fail(SUNDER_STATUS_BAD_ARGUMENT, " has no valid struct_size: start it from its defaults", type);
    } else if (given > size) {
        fail(SUNDER_STATUS_NEWER, " is larger than this version of Sunder knows it, or was not set up", type);
    } else {
        std::memcpy(room, record, given);
    }
}

void Reader::resolve(sunder_shape handle, Shape& shape) {
    if (const auto found = find(handle)) shape = static_cast<const Shape&>(*found);
}

void Reader::resolve(sunder_tasks handle, TaskSystem*& tasks) {
    if (handle.id == 0) return;
    if (const auto found = find(handle)) {
        tasks = found->system.get();
        kept_.push_back(found);
    }
}

}  // namespace sunder::c

const char* sunder_last_error() {
    return sunder::c::last_error;
}
