// A plugin that prints each change to the character's contracts.
//
//     cc watch_contracts.c $(pkg-config --cflags --libs arwic-bus) -o watch_contracts
#include <stdio.h>

#include <common/bus/client.h>

// `shown` is our own copy of what has been printed. Comparing states, rather than following events, also
// covers what happened before we started, or while statesvc was away.
static void print_changes(const app_state *now, app_state *shown) {
    for (size_t i = 0; i < now->contracts.count; i++) {
        const held_contract *held = now->contracts.rows[i];
        const held_contract *was = state_find(shown, PART_contracts, held->id);
        if (!was || was->stage != held->stage) printf("contract %u: stage %u\n", held->id, held->stage);
        state_put(shown, PART_contracts, held);
    }
    for (size_t i = shown->contracts.count; i--;) {
        uint32_t id = shown->contracts.rows[i]->id;
        if (state_find(now, PART_contracts, id)) continue;
        printf("contract %u: gone\n", id);
        state_remove(shown, PART_contracts, id);
    }
    fflush(stdout);
}

int main(void) {
    failure why;
    bus_client *bus = bus_open(NULL, &why);
    if (!bus || !bus_sync(bus, clock_now() + 5, &why)) {
        fprintf(stderr, "%s\n", why.text);
        bus_close(bus);
        return 1;
    }
    app_state *shown = state_new();
    for (;; bus_wait(bus, NEVER)) print_changes(bus_state(bus), shown);
}
