// A MagicaVoxel file either is refused, or gives voxels from the origin on that make a shape or are past its limits.

#include "io/vox.h"

#include "fuzz/harness.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace sunder;

    // The header is given, so that every input gets as far as the chunks.
    std::string file("VOX \x96\0\0\0MAIN\0\0\0\0", 16);
    for (int byte = 0; byte < 4; ++byte) file.push_back(static_cast<char>(size >> 8 * byte));
    for (const std::string& bytes : {std::string(fuzz::as_text(data, size)), file.append(fuzz::as_text(data, size))}) {
        fuzz::may_refuse([&] {
            const io::VoxModel model = io::parse_vox(bytes);
            for (const Voxel& voxel : model.voxels)
                fuzz::require(voxel.place.x >= 0 && voxel.place.y >= 0 && voxel.place.z >= 0 && voxel.substance > 0);
            Shape shape;
            const Error error = make_shape(VoxelDef{.voxels = model.voxels, .palette = model.palette}, shape).error;
            fuzz::require(error == Error::ok || error == Error::over_limit);
        });
    }
    return 0;
}
