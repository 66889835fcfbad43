// Follows the server's list of characters.
#include "proto/ace/roster.h"

#include <stdlib.h>

#include "proto/ace/saved.h"

void server_roster_observe(server_roster *r, const message *m) {
    if (m->type == EVENT_character_list) {
        const character_list_event *list = m->character_list;
        server_roster_free(r);
        r->account = memory_copy_text(list->account);
        EACH (const character, entry, list->characters) vector_push(&r->ids, entry->id);
    } else if (m->type == EVENT_character_answer && r->account) {
        uint32_t id = m->character_answer->id, slot;
        if (id && !server_roster_slot_of(r, id, &slot)) vector_push(&r->ids, id);
    }
}

bool server_roster_slot_of(const server_roster *r, uint32_t id, uint32_t *slot) {
    for (uint32_t i = 0; i < r->ids.count; i++) {
        if (r->ids.items[i] != id) continue;
        *slot = i;
        return true;
    }
    return false;
}

uint32_t server_roster_id_at(const server_roster *r, uint32_t slot) {
    return slot < r->ids.count ? r->ids.items[slot] : 0;
}

void server_roster_free(server_roster *r) {
    free(r->account);
    vector_free(&r->ids);
    r->account = NULL;
}

void server_roster_save(const server_roster *r, buffer *out) {
    saved_add_span(out, (span){(const uint8_t *)r->account, r->account ? strlen(r->account) + 1 : 0});
    saved_add_span(out, (span){(const uint8_t *)r->ids.items, r->ids.count * sizeof(uint32_t)});
}

void server_roster_load(server_roster *r, reader *in) {
    span account = saved_read_span(in);
    if (account.size) r->account = memory_format_text("%.*s", (int)account.size, account.data);
    span ids = saved_read_span(in);
    for (reader id = reader_of(ids.data, ids.size); reader_left(&id);) vector_push(&r->ids, reader_u32(&id));
}
