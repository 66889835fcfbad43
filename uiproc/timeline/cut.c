#include "uiproc/timeline/cut.h"

#include "common/base/private_file.h"
#include "common/recording/writing.h"

static const double ROUNDING = 0.001; // that an expected number may be off by

cut cut_of_all(const timeline *t) { return (cut){.last = t->count - 1}; }

static void free_expectation(cut_expectation *e) {
    free(e->line);
    free(e->label);
}

void cut_free(cut *c) {
    EACH (cut_expectation, e, c->expectations) free_expectation(e);
    vector_free(&c->expectations);
}

void cut_start_at(cut *c, size_t entry, const timeline *t) {
    c->first = entry;
    if (c->last < entry) c->last = t->count - 1;
}

void cut_end_at(cut *c, size_t entry) {
    c->last = entry;
    if (c->first > entry) c->first = 0;
}

static bool has_fractions(json_t *value) {
    if (json_is_real(value)) return json_real_value(value) != floor(json_real_value(value));
    const char *key;
    size_t index;
    json_t *inner;
    bool found = false;
    json_object_foreach(value, key, inner) found |= has_fractions(inner);
    json_array_foreach(value, index, inner) found |= has_fractions(inner);
    return found;
}

const char *cut_line_expecting(const state_difference *change, const timeline *t, arena *memory) {
    json_t *value = json_loads(change->after ? change->after : "null", JSON_DECODE_ANY, NULL);
    json_t *json = json_pack("{ss so}", "expect", change->path, "is", value);
    if (has_fractions(value)) json_object_set_new(json, "within", json_real(ROUNDING));
    if (change->session != replayer_state(t->stage.replayer)->connection->session)
        json_object_set_new(json, "session", json_integer(change->session));
    const char *line = state_json_text(json, memory);
    json_decref(json);
    return line;
}

static cut_expectation *find(const cut *c, size_t after, const char *line) {
    EACH (cut_expectation, e, c->expectations)
        if (e->after == after && strcmp(e->line, line) == 0) return e;
    return NULL;
}

bool cut_expects(const cut *c, size_t after, const char *line) { return find(c, after, line); }

void cut_toggle_expectation(cut *c, size_t after, const char *line, const char *label) {
    cut_expectation *found = find(c, after, line);
    if (found) {
        free_expectation(found);
        vector_remove(&c->expectations, (size_t)(found - c->expectations.items), 1);
        return;
    }
    vector_push(&c->expectations,
                (cut_expectation){after, memory_copy_text(line), label ? memory_copy_text(label) : NULL});
    if (after < c->first) c->first = after;
    if (after > c->last) c->last = after;
}

size_t cut_count_expectations(const cut *c) {
    size_t count = 0;
    EACH (const cut_expectation, e, c->expectations) count += e->after >= c->first && e->after <= c->last;
    return count;
}

static bool is_same_folder(const char *file, const char *other) {
    file_path folder, other_folder;
    return realpath(path_parent(file).text, folder.text) &&
           realpath(path_parent(other).text, other_folder.text) &&
           strcmp(folder.text, other_folder.text) == 0;
}

static void write_header(FILE *out, const timeline *t, const char *path) {
    const recording *r = &t->stage.recording;
    const connection_state *connection = sessions_own(replayer_sessions(t->stage.replayer))->connection;
    recording_header header = {.portal_iteration = r->portal_iteration,
                               .language_iteration = r->language_iteration,
                               .boot_time = r->boot_time,
                               .utc_offset = r->utc_offset,
                               .dat_dir = r->dat_dir};
    file_path absolute;
    if (r->dat_dir && !is_same_folder(path, t->desc.path) && realpath(connection->dat_dir, absolute.text))
        header.dat_dir = absolute.text;
    recording_write_header(out, header);
}

// The parts that describe the instance are left out: no snapshot brings them, and they hold its paths.
static void write_snapshot(FILE *out, const session *s, seconds at, arena *memory) {
    snapshot_event snapshot = state_snapshot(s->state, memory);
    snapshot.connection.dat_dir = "";
    record_blank(setup_state_schema(), &snapshot.setup);
    record_blank(storage_state_schema(), &snapshot.storage);
    record_blank(playback_state_schema(), &snapshot.playback);
    recording_write_message(
        out, &(message){.type = EVENT_snapshot, .at = at, .session = s->id, .body = &snapshot});
}

static void write_start(FILE *out, const stage *s, arena *memory) {
    seconds at = replayer_now(s->replayer);
    EACH (const session, each, replayer_sessions(s->replayer)->open) write_snapshot(out, each, at, memory);
    set_skin_command skin = {.skin = replayer_state(s->replayer)->setup->skin};
    if (skin.skin != SKIN_MODERN)
        recording_write_message(out, &(message){.type = COMMAND_set_skin, .at = at, .body = &skin});
    if (s->width != UI_DEFAULT_WIDTH || s->height != UI_DEFAULT_HEIGHT || s->scale != 1)
        fprintf(out, "{\"window\": \"%ux%u\", \"scale\": %g}\n", s->width, s->height, s->scale);
}

static bool write_entry(FILE *out, recording *r, size_t index, arena *memory, failure *why) {
    if (r->entries.items[index].is_step) {
        const char *line = recording_step(r, index, memory, why);
        if (line) fprintf(out, "%s\n", line);
        return line;
    }
    message m;
    if (!recording_message(r, index, &m, memory, why)) return false;
    if (m.origin == ORIGIN_INJECTED) m.origin = ORIGIN_LIVE; // which a line need not say
    recording_write_message(out, &m);
    return true;
}

static bool write_cut(FILE *out, const cut *c, timeline *t, const char *path, failure *why) {
    if (!timeline_go_before(t, c->first, why)) return false;
    arena memory = {0};
    write_header(out, t, path);
    if (c->first) write_start(out, &t->stage, &memory);
    bool written = true;
    for (size_t i = c->first; written && i <= c->last; i++) {
        arena_reset(&memory);
        written = write_entry(out, &t->stage.recording, i, &memory, why);
        EACH (const cut_expectation, e, c->expectations)
            if (e->after == i) fprintf(out, "%s\n", e->line);
    }
    arena_free(&memory);
    return written;
}

bool cut_save(const cut *c, timeline *t, const char *path, bool replace, failure *why) {
    private_file file;
    if (!private_file_open(&file, path, replace, why)) return false;
    bool saved = write_cut(file.stream, c, t, path, why) && private_file_keep(&file, why);
    private_file_close(&file);
    return saved;
}
