#include "uiproc/screens/controller/server_names.h"

void server_names_update(server_names *names, uint32_t storage_version, bool always) {
    if (!always && storage_version == names->storage_version) return;
    arena_reset(&names->memory);
    names->storage_version = storage_version;
    names->problem = (failure){0};
    settings saved;
    settings_load(&saved, &names->memory, NULL); // the login screen reports its mistakes
    servers_load(&names->known, &saved, &names->memory, &names->problem);
}

void server_names_free(server_names *names) { arena_free(&names->memory); }
