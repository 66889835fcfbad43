#include "scripts/cli/game_data.h"

#include "common/store/settings.h"
#include "scripts/cli/remote.h"
#include "scripts/cli/supervisor/instance_lifecycle.h"

bool game_data_choose(invocation *inv, file_path *out, failure *why) {
    const char *folder = invocation_option(inv, "--dat-dir");
    if (folder) return invocation_resolve_path(folder, out, why);
    if (instance_is_running()) {
        if (!remote_connect(inv, NULL, why)) return false;
        folder = bus_state(inv->bus)->connection->dat_dir;
        if (folder[0]) return invocation_resolve_path(folder, out, why);
    }
    settings saved;
    if (!settings_load(&saved, &inv->memory, why)) return false;
    return invocation_resolve_path(saved.dat_dir[0] ? saved.dat_dir : path_of_sample_data().text, out, why);
}

dat_set *game_data_open(invocation *inv, failure *why) {
    file_path folder;
    if (!game_data_choose(inv, &folder, why)) return NULL;
    return dat_set_open(folder.text, why);
}

const char *game_data_check(invocation *inv, const char *folder, failure *why) {
    file_path path;
    if (!invocation_resolve_path(folder, &path, why)) return NULL;
    dat_set *set = dat_set_open(path.text, why);
    if (!set) return NULL;
    dat_set_close(set);
    return arena_format(&inv->memory, "%s", path.text);
}
