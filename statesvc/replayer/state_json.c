#include "statesvc/replayer/state_json.h"

#include "proto/bus/json_writer.h"
#include "proto/bus/state_parts.h"

static json_t *record_json(const schema *type, const void *record, unsigned style) {
    buffer text = {0};
    json_writer w = json_writer_open(&text, style);
    json_write_record(&w, NULL, type, record);
    json_writer_close(&w);
    json_t *json = json_loadb((const char *)text.data, text.size, 0, NULL);
    buffer_free(&text);
    return json;
}

json_t *state_json_of_record(const schema *type, const void *record) {
    return record_json(type, record, JSON_STYLE_COMPACT);
}

json_t *state_json_of_part(const app_state *s, state_part part) {
    const schema *type = part_field(part)->record();
    if (!part_is_table(part)) return state_json_of_record(type, state_section(s, part));
    const any_table *table = state_table(s, part);
    json_t *rows = json_array();
    for (size_t i = 0; i < table->count; i++)
        json_array_append_new(rows, state_json_of_record(type, table->rows[i]));
    return rows;
}

typedef struct {
    uint32_t session;
    VECTOR(state_difference) found;
    arena *memory;
} comparison;

const char *state_json_text(const json_t *json, arena *memory) {
    char *dumped = json ? json_dumps(json, JSON_ENCODE_ANY | JSON_REAL_PRECISION(12)) : NULL;
    const char *text = dumped ? arena_format(memory, "%s", dumped) : NULL;
    free(dumped);
    return text;
}

static void compare_values(comparison *c, const char *path, json_t *before, json_t *after) {
    if (json_equal(before, after)) return;
    const char *key;
    json_t *value;
    if (json_is_object(before) && json_is_object(after)) {
        json_object_foreach(before, key, value) {
            compare_values(c, arena_format(c->memory, "%s.%s", path, key), value,
                           json_object_get(after, key));
        }
        json_object_foreach(after, key, value) {
            if (!json_object_get(before, key))
                compare_values(c, arena_format(c->memory, "%s.%s", path, key), NULL, value);
        }
    } else if (json_is_array(before) && json_is_array(after)) {
        for (size_t i = 0; i < json_array_size(before) || i < json_array_size(after); i++)
            compare_values(c, arena_format(c->memory, "%s[%zu]", path, i), json_array_get(before, i),
                           json_array_get(after, i));
    } else {
        vector_push(&c->found, (state_difference){.session = c->session,
                                                  .path = path,
                                                  .before = state_json_text(before, c->memory),
                                                  .after = state_json_text(after, c->memory)});
    }
}

// Either record may be NULL, in a table. A new row is told by its fields that are set, and a lost one whole.
static void compare_records(comparison *c, state_part part, const void *before, const void *after) {
    const schema *type = part_field(part)->record();
    if (before && after && record_equal(type, before, after)) return;
    const char *path = part_field(part)->name;
    if (part_is_table(part))
        path = arena_format(c->memory, "%s[%s=%u]", path, type->fields.items[0].name,
                            *(const uint32_t *)(before ? before : after));
    json_t *old = before ? record_json(type, before, after ? 0 : JSON_STYLE_SPARSE) : json_object();
    json_t *new = after ? record_json(type, after, before ? 0 : JSON_STYLE_SPARSE) : NULL;
    compare_values(c, path, old, new);
    json_decref(old);
    json_decref(new);
}

static void compare_tables(comparison *c, state_part part, const app_state *before, const app_state *after) {
    const any_table *old = state_table(before, part);
    const any_table *new = state_table(after, part);
    for (size_t i = 0; i < old->count; i++)
        compare_records(c, part, old->rows[i], state_find(after, part, *(const uint32_t *)old->rows[i]));
    for (size_t i = 0; i < new->count; i++)
        if (!state_find(before, part, *(const uint32_t *)new->rows[i]))
            compare_records(c, part, NULL, new->rows[i]);
}

static void compare_states(comparison *c, uint32_t session_id, const app_state *before,
                           const app_state *after) {
    c->session = session_id;
    for (state_part part = 0; part < STATE_PARTS; part++) {
        if (part_is_table(part))
            compare_tables(c, part, before, after);
        else
            compare_records(c, part, state_section(before, part), state_section(after, part));
    }
}

state_differences state_differences_between(const session_list *before, const session_list *after,
                                            arena *memory) {
    comparison c = {.memory = memory};
    app_state *nothing = state_new();
    EACH (const session, s, after->open) {
        const app_state *old = sessions_find(before, s->id);
        compare_states(&c, s->id, old ? old : nothing, s->state);
    }
    EACH (const session, s, before->open)
        if (!sessions_find(after, s->id)) compare_states(&c, s->id, s->state, nothing);
    state_free(nothing);
    state_difference *items = arena_take(memory, c.found.count, sizeof *items);
    for (size_t i = 0; i < c.found.count; i++) items[i] = c.found.items[i];
    state_differences all = {.items = items, .count = c.found.count};
    vector_free(&c.found);
    return all;
}
