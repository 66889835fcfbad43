#include "uiproc/screens/controller/server_names.h"

#include "common/store/servers_entry.h"

void server_names_update(server_names *names, uint32_t storage_version, bool always) {
    if (!always && storage_version == names->storage_version) return;
    arena_reset(&names->memory);
    names->storage_version = storage_version;
    names->problem = (failure){0};
    names->found.count = 0;
    settings saved;
    settings_load(&saved, &names->memory, NULL); // the login screen reports its mistakes
    servers_load(&names->known, &saved, &names->memory, &names->problem);
}

void server_names_free(server_names *names) {
    arena_free(&names->memory);
    vector_free(&names->found);
}

const char *server_names_find(server_names *names, const char *key) {
    EACH (const known_server, server, names->found)
        if (strcmp(server->address, key) == 0) return server->name;
    const char *copy = arena_text(&names->memory, key, strlen(key));
    const char *name = servers_name(&names->known, copy);
    if (servers_same(name, copy)) name = copy;
    vector_push(&names->found, (known_server){.name = name, .address = copy});
    return name;
}
