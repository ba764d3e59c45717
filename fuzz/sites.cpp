// A file of sites either is refused or gives finite points.

#include <cmath>

#include "fuzz/harness.h"
#include "io/text.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace sunder;
    fuzz::may_refuse([&] {
        for (const DVec3& site : io::parse_sites(fuzz::as_text(data, size))) {
            fuzz::require(std::isfinite(site.x) && std::isfinite(site.y) && std::isfinite(site.z));
        }
    });
    return 0;
}
