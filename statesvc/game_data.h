// The game data that sessions have open, shared by folder.
#pragma once

#include "common/base/vector.h"
#include "common/dat/set.h"

typedef struct {
    char *folder;
    dat_set *set;
    struct world *geometry; // NULL until the first walk
} game_data_entry;

// A zeroed one is empty.
typedef VECTOR(game_data_entry) game_data;

// The set in `folder`, which is opened on first use; or NULL. It lasts until another folder is opened.
dat_set *game_data_get(game_data *open, const char *folder, failure *why);

// The same, opened afresh, as the files may have been replaced. A failure leaves the earlier set open.
dat_set *game_data_reopen(game_data *open, const char *folder, failure *why);

// The geometry in `folder`, which is opened on first use and lasts as long as the set; or NULL.
struct world *game_data_geometry(game_data *open, const char *folder, failure *why);

void game_data_free(game_data *open);
