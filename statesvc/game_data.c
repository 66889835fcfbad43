#include "statesvc/game_data.h"

enum { FOLDERS_KEPT = 4 };

static size_t index_of(const game_data *open, const char *folder) {
    size_t i = 0;
    while (i < open->count && strcmp(open->items[i].folder, folder) != 0) i++;
    return i;
}

static void close_entry(game_data *open, size_t index) {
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

void game_data_free(game_data *open) {
    while (open->count) close_entry(open, open->count - 1);
    vector_free(open);
}
