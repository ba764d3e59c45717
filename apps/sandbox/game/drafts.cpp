#include "apps/sandbox/game/drafts.h"

#include <set>

#include "io/error.h"
#include "io/files.h"
#include "io/json_edit.h"

namespace sunder::sandbox {

std::string Drafts::read(const std::filesystem::path& file) const {
    return io::naming(file, [&] {
        std::string text = io::read_file(file);
        for (const Edit& edit : edits) {
            if (std::filesystem::equivalent(edit.file, file)) text = io::with_value(text, edit.path, edit.value);
        }
        return text;
    });
}

void Drafts::save() {
    std::set<std::filesystem::path> files;
    for (const Edit& edit : edits) files.insert(io::naming(edit.file, [&] { return canonical(edit.file); }));
    io::OutputFiles output;
    for (const std::filesystem::path& file : files) {
        const std::string text[] = {read(file)};
        output.stage(file, text);
    }
    output.commit();
    edits.clear();
}

}  // namespace sunder::sandbox
