#include "statesvc/game_data.h"

#include "common/world/world.h"

enum { FOLDERS_KEPT = 4 };

static size_t index_of(const game_data *open, const char *folder) {
    size_t i = 0;
    while (i < open->count && strcmp(open->items[i].folder, folder) != 0) i++;
    return i;
}

static void close_entry(game_data *open, size_t index) {
    world_close(open->items[index].geometry);
    dat_set_close(open->items[index].set);
    free(open->items[index].folder);
    vector_remove(open, index, 1);
}

dat_set *game_data_reopen(game_data *open, const char *folder, failure *why) {
    if (!folder[0]) {
        failure_set(why, "no game data has been chosen");
        return NULL;
    }
    dat_set *set = dat_set_open(folder, why);
    if (!set) return NULL;
    size_t earlier = index_of(open, folder);
    vector_push(open, (game_data_entry){.folder = memory_copy_text(folder), .set = set});
    if (earlier < open->count - 1) close_entry(open, earlier);
    if (open->count > FOLDERS_KEPT) close_entry(open, 0);
    return set;
}

dat_set *game_data_get(game_data *open, const char *folder, failure *why) {
    size_t index = index_of(open, folder);
    return index < open->count ? open->items[index].set : game_data_reopen(open, folder, why);
}

world *game_data_geometry(game_data *open, const char *folder, failure *why) {
    if (!game_data_get(open, folder, why)) return NULL;
    game_data_entry *entry = &open->items[index_of(open, folder)];
    if (!entry->geometry) entry->geometry = world_open(folder, why);
    return entry->geometry;
}

void game_data_free(game_data *open) {
    while (open->count) close_entry(open, open->count - 1);
    vector_free(open);
}
