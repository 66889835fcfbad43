// Shipping what changed in the state: an array of [part, operation, value].
#include <stdlib.h>

#include "proto/bus/packing.h"
#include "proto/bus/state_parts.h"

typedef enum { SET_SECTION, PUT_ROW, REMOVE_ROW, CLEAR_TABLE } operation;

void state_track_changes(app_state *s) {
    if (!s->changes) s->changes = memory_allocate(1, sizeof *s->changes);
}

bool state_has_changes(const app_state *s) { return s->changes && s->changes->any; }

static int compare_keys(const void *a, const void *b) {
    uint32_t x = *(const uint32_t *)a, y = *(const uint32_t *)b;
    return (x > y) - (x < y);
}

// Sorts the keys and drops repeats.
static void make_distinct(row_keys *keys) {
    if (keys->count < 2) return;
    qsort(keys->items, keys->count, sizeof *keys->items, compare_keys);
    size_t last = 0;
    EACH (const uint32_t, key, *keys) {
        if (*key == keys->items[last]) continue;
        last++;
        keys->items[last] = *key;
    }
    keys->count = last + 1;
}

// After a burst in which most rows came and went, the table itself is shorter than the list of its changes.
static void resend_if_shorter(const app_state *s, state_part table) {
    enum { BURST = 64 };
    row_keys *keys = &s->changes->keys[table];
    if (keys->count < BURST) return;
    const any_table *t = state_table(s, table);
    if (keys->count < 2 * t->count) return;
    s->changes->whole[table] = true;
    keys->count = t->count;
    for (size_t i = 0; i < t->count; i++) keys->items[i] = row_key(t->rows[i]);
}

static void pack_change(buffer *out, state_part part, operation op, const void *record, uint32_t key) {
    msgpack_packer packer = packer_to(out);
    msgpack_pack_array(&packer, 3);
    pack_text(out, part_field(part)->name);
    msgpack_pack_uint32(&packer, op);
    if (record)
        record_pack(out, part_field(part)->record(), record);
    else
        msgpack_pack_uint32(&packer, key);
}

void state_pack_changes(app_state *s, buffer *out) {
    struct state_changes *changes = s->changes;
    size_t count = 0;
    for (state_part part = 0; part < STATE_PARTS; part++) {
        resend_if_shorter(s, part);
        make_distinct(&changes->keys[part]);
        count += changes->whole[part] + changes->keys[part].count;
    }
    msgpack_packer packer = packer_to(out);
    msgpack_pack_array(&packer, count);

    for (state_part part = 0; part < STATE_PARTS; part++) {
        if (changes->whole[part] && part_is_table(part))
            pack_change(out, part, CLEAR_TABLE, NULL, 0);
        else if (changes->whole[part])
            pack_change(out, part, SET_SECTION, state_section(s, part), 0);
        EACH (const uint32_t, key, changes->keys[part]) {
            const void *row = state_find(s, part, *key);
            pack_change(out, part, row ? PUT_ROW : REMOVE_ROW, row, *key);
        }
        changes->whole[part] = false;
        changes->keys[part].count = 0;
    }
    changes->any = false;
}

void state_pack_whole(const app_state *s, buffer *out) {
    size_t count = STATE_PARTS;
    for (state_part part = 0; part < STATE_PARTS; part++)
        if (part_is_table(part)) count += state_table(s, part)->count;
    msgpack_packer packer = packer_to(out);
    msgpack_pack_array(&packer, count);

    for (state_part part = 0; part < STATE_PARTS; part++) {
        if (!part_is_table(part)) {
            pack_change(out, part, SET_SECTION, state_section(s, part), 0);
            continue;
        }
        pack_change(out, part, CLEAR_TABLE, NULL, 0);
        const any_table *table = state_table(s, part);
        for (size_t i = 0; i < table->count; i++) pack_change(out, part, PUT_ROW, table->rows[i], 0);
    }
}

static state_part part_named(const msgpack_object_str *name) {
    state_part part = 0;
    while (part < STATE_PARTS && (part_field(part)->name_length != name->size ||
                                  memcmp(part_field(part)->name, name->ptr, name->size) != 0))
        part++;
    return part;
}

static bool apply_change(app_state *s, const msgpack_object *change, arena *memory, failure *why) {
    const msgpack_object *slots = change->via.array.ptr;
    if (change->type != MSGPACK_OBJECT_ARRAY || change->via.array.size < 3 ||
        slots[0].type != MSGPACK_OBJECT_STR || slots[1].type != MSGPACK_OBJECT_POSITIVE_INTEGER)
        return failed(why, "a malformed change to the state");
    state_part part = part_named(&slots[0].via.str);
    if (part == STATE_PARTS) return true; // from a later version
    uint64_t op = slots[1].via.u64;
    if (op > CLEAR_TABLE || (op != SET_SECTION) != part_is_table(part))
        return failed(why, "a change that does not fit %s", part_field(part)->name);

    if (op == CLEAR_TABLE) state_clear(s, part);
    if (op == REMOVE_ROW) state_remove(s, part, (uint32_t)slots[2].via.u64);
    if (op >= REMOVE_ROW) return true;
    const schema *type = part_field(part)->record();
    void *record = arena_take(memory, 1, type->size);
    if (!unpack_record(&slots[2], type, record, memory, why)) return false;
    if (op == PUT_ROW)
        state_put(s, part, record);
    else
        state_set(s, part, record);
    return true;
}

bool state_apply_changes(app_state *s, reader *in, failure *why) {
    unpacked_value value;
    if (!unpack_value(in, &value, why)) return false;
    arena memory = {0};
    bool is_array = value.data.type == MSGPACK_OBJECT_ARRAY;
    bool ok = is_array || failed(why, "changes to the state that are no array");
    for (uint32_t i = 0; is_array && i < value.data.via.array.size; i++) {
        if (!apply_change(s, &value.data.via.array.ptr[i], &memory, ok ? why : NULL)) ok = false;
        arena_reset(&memory);
    }
    state_release_replaced(s);
    arena_free(&memory);
    unpacked_value_free(&value);
    return ok;
}
