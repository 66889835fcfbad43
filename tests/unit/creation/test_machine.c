#include "test_machine.h"

#include <stdlib.h>

int test_machine_set_up(void **state) {
    test_machine *s = memory_allocate(1, sizeof *s);
    *s = (test_machine){.m = machine_new(), .now = 1000};
    *state = s;
    scratch_home();
    return 0;
}

int test_machine_tear_down(void **state) {
    test_machine *s = *state;
    machine_free(s->m);
    arena_free(&s->memory);
    free(s);
    return 0;
}

// By way of the bus's encoding, which fills in the text that a test leaves out.
refusal try(test_machine *s, const message *entry) {
    buffer packed = {0};
    message_pack(&packed, entry);
    reader in = reader_of(packed.data, packed.size);
    message stamped;
    failure why;
    require_ok(message_unpack(&in, &stamped, &s->memory, &why), why);
    stamped.at = s->now;
    stamped.origin = s->origin;
    stamped.seed = rng_next(&s->seeds);
    machine_apply(s->m, &stamped);
    buffer_free(&packed);
    return s->m->refused;
}

void apply(test_machine *s, const message *entry) {
    if (try(s, entry)) fail_test("%s: %s", message_name(entry->type), s->m->reason.text);
}

void log_in(test_machine *s, const creation_rules *rules, const char *account) {
    apply(s, command_of(login, .address = "127.0.0.1:9000", .account = account,
                        .dat_dir = dat_set_folder(rules->data)));
    apply(s, event_of(connecting, 0));
    apply(s, event_of(character_list, .characters = {&(character){VETERAN, "Veteran"}, 1}, .slots = 3));
}

void go_offline(test_machine *s, const creation_rules *rules) {
    apply(s, command_of(configure, .dat_dir = dat_set_folder(rules->data)));
    s->origin = ORIGIN_INJECTED;
}

void pass(test_machine *s, seconds duration) {
    seconds end = s->now + duration;
    message_origin origin = s->origin;
    s->origin = ORIGIN_LIVE;
    while ((s->now = fmin(machine_deadline(s->m), end)) < end) apply(s, event_of(tick, 0));
    s->origin = origin;
}

taken take(test_machine *s, buffer *packed, message_type type) {
    taken found = {0};
    for (reader in = reader_of(packed->data, packed->size); reader_left(&in);) {
        message next;
        failure why;
        require_ok(message_unpack(&in, &next, &s->memory, &why), why);
        if (next.type == type) found = (taken){found.count + 1, next};
    }
    packed->size = 0;
    return found;
}
