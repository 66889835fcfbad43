#include "scripts/cli/server_names.h"

#include "scripts/cli/print.h"

// An unreadable list keeps nobody from a server whose address was typed.
const char *server_names_resolve(invocation *inv, const settings *saved, known_servers *known, failure *why) {
    const char *typed = invocation_option(inv, "--server");
    if (!servers_load(known, saved, &inv->memory, why)) {
        if (!strpbrk(typed, ".:")) return NULL;
        print_note("arwic: %s", why->text);
    }
    return servers_resolve(known, typed, &inv->memory, why);
}

const char *server_names_shown(invocation *inv, const char *key) {
    known_servers known;
    servers_load(&known, NULL, &inv->memory, &(failure){0});
    return servers_name(&known, key);
}
