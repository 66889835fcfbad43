#include "scripts/cli/game_data.h"

#include "common/dat/locate.h"
#include "scripts/cli/remote.h"
#include "scripts/cli/supervisor/instance_lifecycle.h"

static bool resolve(const char *folder, file_path *out, failure *why) {
    return invocation_resolve_path(dat_folder_on_disk(folder).text, out, why);
}

bool game_data_is_missing(invocation *inv) {
    const connection_state *connection = bus_state(inv->bus)->connection;
    if (!connection->relayed || connection->dat_dir[0] || invocation_has_option(inv, "--dat-dir"))
        return false;
    settings saved;
    return settings_load(&saved, &inv->memory, &(failure){0}) && !saved.dat_dir[0];
}

bool game_data_choose(invocation *inv, file_path *out, failure *why) {
    const char *folder = invocation_option(inv, "--dat-dir");
    if (folder) return resolve(folder, out, why);

    if (instance_is_running()) {
        if (!remote_attach(inv, NULL, why)) return false;
        const connection_state *connection = bus_state(inv->bus)->connection;
        if (connection->dat_dir[0]) return resolve(connection->dat_dir, out, why);
        if (game_data_is_missing(inv))
            return failed(why, "the relayed game has no game data; --dat-dir DIR names the game's folder");
    }
    settings saved;
    if (!settings_load(&saved, &inv->memory, why)) return false;
    if (saved.dat_dir[0]) return resolve(saved.dat_dir, out, why);
    return resolve(path_of_sample_data().text, out, why);
}

dat_set *game_data_open(invocation *inv, failure *why) {
    file_path folder;
    if (!game_data_choose(inv, &folder, why)) return NULL;
    return dat_set_open(folder.text, why);
}

const char *game_data_check(invocation *inv, const char *folder, failure *why) {
    file_path path;
    if (!resolve(folder, &path, why)) return NULL;
    dat_set *set = dat_set_open(path.text, why);
    if (!set) return NULL;
    dat_set_close(set);
    return arena_format(&inv->memory, "%s", path.text);
}

const char *game_data_find_players(invocation *inv, const settings *saved, failure *why) {
    file_path found;
    return dat_locate(saved->dat_dir, &found, why) ? game_data_check(inv, found.text, why) : NULL;
}
