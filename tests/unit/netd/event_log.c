#include "event_log.h"

#include "tests/support/support.h"

static void publish(void *user, const message *event) {
    event_log *log = user;
    message copy = *event;
    copy.body = record_clone(message_schema(event->type), event->body);
    vector_push(&log->waiting, copy);
    buffer packed = {0};
    message_pack(&packed, event);
    log->bus.published += packed.size;
    buffer_free(&packed);
}

void event_log_open(event_log *log) { *log = (event_log){.bus.to = {.user = log, .publish = publish}}; }

void event_log_take(event_log *log, bool confirm) {
    if (log->frozen) return;
    EACH (const message, m, log->waiting) {
        if (m->sender && m->serial <= log->serial) {
            log->repeats++;
            free((void *)m->body);
            continue;
        }
        if (m->sender) log->serial = m->serial;
        vector_push(&log->events, *m);
    }
    log->waiting.count = 0;
    if (confirm) log->bus.confirmed = log->bus.published;
}

void event_log_restart(event_log *log) {
    EACH (const message, m, log->waiting) free((void *)m->body);
    log->waiting.count = 0;
    log->bus.published = 0;
    log->bus.confirmed = 0;
}

void event_log_free(event_log *log) {
    event_log_restart(log);
    EACH (const message, m, log->events) free((void *)m->body);
    vector_free(&log->events);
    vector_free(&log->waiting);
}

size_t event_log_count(const event_log *log, message_type type) {
    size_t count = 0;
    EACH (const message, m, log->events) count += m->type == type;
    return count;
}

const message *event_log_last(const event_log *log, message_type type) {
    for (size_t i = log->events.count; i > 0; i--)
        if (log->events.items[i - 1].type == type) return &log->events.items[i - 1];
    fail_test("there is no %s", message_name(type));
}

bool event_log_same_event(const message *a, const message *b) {
    buffer first = {0}, second = {0};
    message_pack(&first, &(message){.type = a->type, .body = a->body});
    message_pack(&second, &(message){.type = b->type, .body = b->body});
    bool same = first.size == second.size && memcmp(first.data, second.data, first.size) == 0;
    buffer_free(&first);
    buffer_free(&second);
    return same;
}
