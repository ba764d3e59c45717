#include "objects.h"

#include <unordered_map>

namespace sunder::c {
namespace {

struct Entry {
    Type type;
    std::shared_ptr<Object> object;
};

struct Table {
    std::mutex mutex;
    std::unordered_map<std::uint32_t, Entry> entries;
    std::uint32_t last_id = 0;
};

/// It is never destroyed: a garbage collector may end handles while the process exits, and the hooks of objects that
/// are left may be gone by then.
Table& table() {
    static Table* const instance = new Table;
    return *instance;
}

std::shared_ptr<Object> look_up(Type type, std::uint32_t id, bool removes) {
    Table& all = table();
    const std::lock_guard lock(all.mutex);
    const auto found = all.entries.find(id);
    if (found == all.entries.end() || found->second.type != type) return nullptr;
    std::shared_ptr<Object> object = found->second.object;
    if (removes) all.entries.erase(found);
    return object;
}

}  // namespace

Answer& Object::answer_of(const char* function) {
    for (Answer& answer : answers) {
        if (answer.function == function) return answer;
    }
    answers.push_back({function});
    return answers.back();
}

std::uint32_t handles::add(Type type, std::shared_ptr<Object> object) {
    Table& all = table();
    const std::lock_guard lock(all.mutex);
    do {
        ++all.last_id;
    } while (all.last_id == 0 || all.entries.contains(all.last_id));
    all.entries.emplace(all.last_id, Entry{type, std::move(object)});
    return all.last_id;
}

std::shared_ptr<Object> handles::find(Type type, std::uint32_t id) {
    return look_up(type, id, false);
}

std::shared_ptr<Object> handles::take(Type type, std::uint32_t id) {
    return look_up(type, id, true);
}

}  // namespace sunder::c
