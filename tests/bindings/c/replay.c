// Replays what record_log.cpp has written, and fails unless the hash is the same.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sunder_c.h"

static void check(sunder_status status) {
    if (status == SUNDER_STATUS_OK) return;
    fprintf(stderr, "%s\n", sunder_last_error());
    exit(1);
}

/// Valid until the next call.
static sunder_bytes read_file(const char* stem, const char* extension) {
    static uint8_t bytes[1 << 20];
    char path[4096];
    snprintf(path, sizeof path, "%s%s", stem, extension);
    FILE* file = fopen(path, "rb");
    if (file == NULL) {
        perror(path);
        exit(1);
    }
    const sunder_bytes contents = {bytes, (uint32_t)fread(bytes, 1, sizeof bytes, file)};
    fclose(file);
    return contents;
}

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    sunder_asset level;
    sunder_world world;
    SUNDER_DECLARE(sunder_transform, placement);
    check(sunder_asset_read(read_file(argv[1], ".sunder"), "level", &level));
    check(sunder_world_create(NULL, &world));
    check(sunder_world_add_instance(world, level, placement, NULL));
    check(sunder_world_replay(world, read_file(argv[1], ".log")));
    for (bool is_idle = false; !is_idle; check(sunder_world_is_idle(world, &is_idle))) {
        check(sunder_world_step(world, SUNDER_UNLIMITED, NULL));
    }

    uint64_t hash = 0;
    char text[17];
    check(sunder_world_get_hash(world, &hash));
    check(sunder_world_destroy(world));
    check(sunder_asset_destroy(level));
    snprintf(text, sizeof text, "%016" PRIx64, hash);
    printf("C gives %s\n", text);
    return memcmp(text, read_file(argv[1], ".hash").data, 16) == 0 ? 0 : 1;
}
