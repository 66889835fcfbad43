// Bytes off the bus: as changes to a mirror, and as messages that statesvc's owners then apply.
#include <stdlib.h>

#include "fuzz.h"
#include "statesvc/machine.h"
#include "tests/support/support.h"

static void add(buffer *out, const message *m) {
    message injected = *m;
    injected.origin = ORIGIN_INJECTED;
    message_pack(out, &injected);
}

static machine *new_machine(void) {
    machine *m = machine_new();
    STATE_EDIT(m->state, connection, next.dat_dir = ARWIC_SOURCE_DIR "/tests/data/fixture");

    return m;
}

static void apply_all(machine *m, span input, arena *memory) {
    message entry;
    for (reader in = reader_of(input.data, input.size); message_unpack(&in, &entry, memory, NULL);) {
        entry.origin = ORIGIN_INJECTED; // a live login would open whatever folder it names
        machine_apply(m, &entry);
        machine_deadline(m);
    }
}

// Each opening, followed by each type of message; and the state that the opening leaves, both ways.
static void add_seeds(buffer *opening) {
    arena memory = {0};
    buffer seed = {0};
    machine *m = new_machine();
    apply_all(m, buffer_span(opening), &memory);
    state_pack_changes(m->state, &seed);
    fuzz_add_seed(buffer_span(&seed));
    snapshot_event snapshot = state_snapshot(m->state, &memory);
    for (message_type type = EVENT_snapshot; type < MESSAGE_TYPES; type++) {
        seed.size = 0;
        if (type % 2)
            buffer_add(&seed, opening->data, opening->size);
        else
            add(&seed, &(message){.type = EVENT_snapshot, .body = &snapshot});
        add(&seed,
            &(message){.type = type, .at = 1, .body = arena_take(&memory, 1, message_schema(type)->size)});
        add(&seed, &(message){.type = EVENT_tick, .at = 2});
        fuzz_add_seed(buffer_span(&seed));
    }
    machine_free(m);
    arena_free(&memory);
    buffer_free(&seed);
    buffer_free(opening);
}

void fuzz_seeds(void) {
    buffer creating = {0}, playing = {0};
    add(&creating,
        event_of(character_list, .characters = {&(character){1, "Aria"}, 1}, .slots = 11, .account = "ann"));
    add(&creating, command_of(begin_creation, 0));
    add(&creating, command_of(set_name, .name = "Bram"));
    add_seeds(&creating);

    add(&playing, event_of(enter_sent, .id = 1));
    add(&playing, event_of(object_created, .id = 1, .name = "Aria", .place = {0x29B40019, 84, 12}));
    add(&playing, event_of(object_created, .id = 2, .name = "Warden", .item_type = 0x10,
                           .place = {0x29B40019, 90, 12}));
    add(&playing,
        event_of(contract_update, .id = 1, .version = 1, .stage = 3, .done_in = 5, .repeats_in = 1.5));
    add(&playing, event_of(system_chat, .text = "<Tell:IIDString:1:Bob>Bob<\\Tell>"));
    add(&playing, command_of(use, .id = 2));
    add(&playing,
        event_of(walk_ordered, .id = 1, .target = 2, .place = {0x29B40019, 90, 12}, .distance = 0.6));
    add_seeds(&playing);
}

void fuzz_one(span input) {
    app_state *mirror = state_new();
    state_apply_changes(mirror, &(reader){.start = input.data, .size = input.size}, NULL);

    arena memory = {0};
    buffer changes = {0};
    machine *m = new_machine();
    apply_all(m, input, &memory);
    state_pack_changes(m->state, &changes);
    if (!state_apply_changes(mirror, &(reader){.start = changes.data, .size = changes.size}, NULL)) abort();
    buffer_free(&changes);
    machine_free(m);
    state_free(mirror);
    arena_free(&memory);
}
