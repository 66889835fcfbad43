// Storing the state's sections and rows.
#include "proto/bus/state.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "proto/bus/state_parts.h"

static void *part_of(const app_state *s, state_part part) {
    static const size_t offsets[] = {
#define SECTION(name, ...) offsetof(app_state, name),
#define TABLE(name, ...) offsetof(app_state, name),
#include "proto/bus/declared/expand.def"
    };
    return (void *)((uintptr_t)s + offsets[part]);
}

const void *state_section(const app_state *s, state_part section) { return *(void **)part_of(s, section); }

const any_table *state_table(const app_state *s, state_part table) { return part_of(s, table); }

// A cache that is keyed by version also notices when it is shown another session.
static uint64_t next_version(void) {
    static atomic_uint_fast64_t last;
    return atomic_fetch_add_explicit(&last, 1, memory_order_relaxed) + 1;
}

static void changed(app_state *s, state_part part, const uint32_t *key) {
    s->versions[part] = next_version();
    struct state_changes *changes = s->changes;
    if (!changes) return;
    changes->any = true;
    if (key) {
        vector_push(&changes->keys[part], *key);
        return;
    }
    changes->whole[part] = true;
    changes->keys[part].count = 0;
}

static void retire(app_state *s, void *replaced) {
    if (replaced) vector_push(&s->replaced, replaced);
}

void state_release_replaced(app_state *s) {
    EACH (void *, old, s->replaced) free(*old);
    s->replaced.count = 0;
}

void state_set(app_state *s, state_part section, const void *record) {
    const schema *type = part_field(section)->record();
    void **slot = part_of(s, section);
    void *old = *slot;
    s->writes++;
    if (old && record_equal(type, old, record)) return;
    *slot = record_clone(type, record);
    retire(s, old);
    changed(s, section, NULL);
}

// Where the key is, or would go.
static bool locate(const any_table *table, uint32_t key, size_t *index) {
    size_t low = 0, high = table->count;
    if (high && row_key(table->rows[high - 1]) < key) low = high; // a log, such as the chat, grows at its end
    if (high && row_key(table->rows[0]) >= key) high = 0;         // and loses its first rows
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (row_key(table->rows[middle]) < key)
            low = middle + 1;
        else
            high = middle;
    }
    *index = low;
    return low < table->count && row_key(table->rows[low]) == key;
}

const void *state_find(const app_state *s, state_part table, uint32_t key) {
    const any_table *t = part_of(s, table);
    size_t index;
    return locate(t, key, &index) ? t->rows[index] : NULL;
}

static void grow(app_state *s, any_table *t) {
    void **old = t->rows;
    t->capacity = 2 * t->capacity + 16;
    t->rows = memory_allocate(t->capacity, sizeof *t->rows);
    if (old) memcpy(t->rows, old, t->count * sizeof *t->rows);
    retire(s, old);
}

void state_put(app_state *s, state_part table, const void *row) {
    any_table *t = part_of(s, table);
    void *copy = record_clone(part_field(table)->record(), row);
    s->writes++;
    size_t index;
    if (locate(t, row_key(copy), &index)) {
        retire(s, t->rows[index]);
    } else {
        if (t->count == t->capacity) grow(s, t);
        memmove(t->rows + index + 1, t->rows + index, (t->count - index) * sizeof *t->rows);
        t->count++;
    }
    t->rows[index] = copy;
    changed(s, table, copy);
}

void state_remove(app_state *s, state_part table, uint32_t key) {
    any_table *t = part_of(s, table);
    size_t index;
    s->writes++;
    if (!locate(t, key, &index)) return;
    retire(s, t->rows[index]);
    t->count--;
    memmove(t->rows + index, t->rows + index + 1, (t->count - index) * sizeof *t->rows);
    changed(s, table, &key);
}

void state_clear(app_state *s, state_part part) {
    if (!part_is_table(part)) {
        void *zero = memory_allocate(1, part_field(part)->record()->size);
        state_set(s, part, zero);
        free(zero);
        return;
    }
    any_table *t = part_of(s, part);
    s->writes++;
    if (t->count) changed(s, part, NULL);
    for (size_t i = 0; i < t->count; i++) retire(s, t->rows[i]);
    retire(s, t->rows);
    *t = (any_table){0};
}

static void shift_record(app_state *s, state_part part, const void *record, seconds by) {
    const schema *type = part_field(part)->record();
    void *shifted = record_clone(type, record);
    record_shift_stamps(type, shifted, by);
    if (!part_is_table(part))
        state_set(s, part, shifted);
    else if (!record_equal(type, record, shifted))
        state_put(s, part, shifted);
    free(shifted);
}

void state_shift_stamps(app_state *s, seconds by) {
    for (state_part part = 0; part < STATE_PARTS; part++) {
        if (!part_is_table(part)) {
            shift_record(s, part, state_section(s, part), by);
            continue;
        }
        const any_table *t = state_table(s, part);
        for (size_t i = 0; i < t->count; i++) shift_record(s, part, t->rows[i], by);
    }
}

app_state *state_new(void) {
    app_state *s = memory_allocate(1, sizeof *s);
    for (state_part part = 0; part < STATE_PARTS; part++) {
        state_clear(s, part);
        s->versions[part] = next_version();
    }
    return s;
}

void state_free(app_state *s) {
    if (!s) return;
    for (state_part part = 0; part < STATE_PARTS; part++) {
        if (part_is_table(part))
            state_clear(s, part);
        else
            free(*(void **)part_of(s, part));
        if (s->changes) vector_free(&s->changes->keys[part]);
    }
    state_release_replaced(s);
    vector_free(&s->replaced);
    free(s->changes);
    free(s);
}

snapshot_event state_snapshot(const app_state *s, arena *memory) {
    snapshot_event snapshot;
    for (state_part part = 0; part < STATE_PARTS; part++) {
        size_t size = part_field(part)->record()->size;
        void *out = (char *)&snapshot + part_field(part)->offset;
        if (!part_is_table(part)) {
            memcpy(out, state_section(s, part), size);
            continue;
        }
        const any_table *t = part_of(s, part);
        char *items = arena_take(memory, t->count, size);
        for (size_t i = 0; i < t->count; i++) memcpy(items + i * size, t->rows[i], size);
        *(any_list *)out = (any_list){items, t->count};
    }
    return snapshot;
}

void state_restore(app_state *s, const snapshot_event *snapshot) {
    for (state_part part = 0; part < STATE_PARTS; part++) {
        const void *in = (const char *)snapshot + part_field(part)->offset;
        if (!part_is_table(part)) {
            state_set(s, part, in);
            continue;
        }
        const any_list *list = in;
        state_clear(s, part);
        for (size_t i = 0; i < list->count; i++)
            state_put(s, part, list->items + i * part_field(part)->record()->size);
    }
}
