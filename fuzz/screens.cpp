// The checks that a file passes before a library sees it, each given the same bytes.

#include "fuzz/harness.h"
#include "io/gltf/document.h"
#include "io/imported/screen.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace sunder;
    const std::string_view bytes = fuzz::as_text(data, size);
    for (const auto screen : {io::screen_obj, io::screen_stl, io::screen_ply, io::screen_fbx, io::screen_off}) {
        fuzz::may_refuse([&] { screen(bytes); });
    }
    fuzz::may_refuse([&] { fuzz::require(io::json_of(bytes).size() <= size); });
    return 0;
}
