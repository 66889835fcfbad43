#include "statesvc/journal/senders.h"

#include <stdlib.h>

static size_t index_of(const senders *s, uint64_t id) {
    size_t i = 0;
    while (i < s->count && s->items[i].id != id) i++;
    return i;
}

const call_result *senders_repeat(const senders *s, const message *m) {
    size_t i = index_of(s, m->sender);
    return i < s->count && m->serial <= s->items[i].serial ? &s->items[i].result : NULL;
}

void senders_note(senders *s, const known_sender *latest) {
    size_t i = index_of(s, latest->id);
    if (i == SENDERS_KEPT) i--;
    if (i == s->count) s->count++;
    if (i >= s->recent) s->recent++;
    free((char *)s->items[i].result.reason);
    memmove(s->items + 1, s->items, i * sizeof *s->items);
    s->items[0] = *latest;
    s->items[0].result.reason = latest->result.refused ? memory_copy_text(latest->result.reason) : NULL;
}

void senders_free(senders *s) {
    for (size_t i = 0; i < s->count; i++) free((char *)s->items[i].result.reason);
    *s = (senders){0};
}
