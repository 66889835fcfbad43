#include "common/store/ledger.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "common/base/files.h"
#include "common/base/text.h"

enum { LEDGER_VERSION = 1, ENTRY_LIMIT = 16 << 20 };

static file_path folder(void) { return path_in_data("ledger"); }

static file_path entry_path(const char *server, uint32_t id) {
    return path_format("%s/%s-%08X.json", folder().text, path_escape(server).text, id);
}

uint64_t ledger_revision(void) {
    struct stat about;
    if (stat(folder().text, &about) != 0) return 0;
    return (uint64_t)about.st_mtim.tv_sec * 1000000000 + (uint64_t)about.st_mtim.tv_nsec;
}

// Reading.

typedef struct {
    buffer rows, file;
    size_t characters;
    const char *problems;
    arena *memory;
} reading;

static const char *kept(arena *memory, const char *text) { return arena_text(memory, text, strlen(text)); }

// A deadline is a Unix time, "never", or absent.
static bool read_deadline(const json_t *json, seconds *out) {
    *out = json_is_string(json) ? NEVER : json_number_value(json);
    return !json || json_is_number(json) ||
           (json_is_string(json) && strcmp(json_string_value(json), "never") == 0);
}

static bool read_contract(json_t *json, ledger_row row, reading *r, json_error_t *error) {
    const char *name = "", *progress = "", *start = "", *end = "";
    json_int_t id, stage, start_cell = 0, end_cell = 0, quest_cell = 0;
    json_t *done_at = NULL, *repeats_at = NULL;
    int timed = false, repeats = false;
    if (json_unpack_ex(json, error, 0, "{sI sI s?s s?s s?s s?s s?I s?I s?I s?b s?b s?o s?o}", "id", &id,
                       "stage", &stage, "name", &name, "progress", &progress, "npc_start", &start, "npc_end",
                       &end, "start_cell", &start_cell, "end_cell", &end_cell, "quest_cell", &quest_cell,
                       "timed", &timed, "repeats", &repeats, "done_at", &done_at, "repeats_at",
                       &repeats_at) != 0)
        return false;
    row.held = (held_contract){.id = (uint32_t)id, .stage = (uint32_t)stage};
    if (!read_deadline(done_at, &row.held.done_in) || !read_deadline(repeats_at, &row.held.repeats_in)) {
        text_copy(error->text, sizeof error->text, "a deadline is neither a number nor \"never\"");
        return false;
    }
    dat_contract *entry = arena_take(r->memory, 1, sizeof *entry);
    *entry = (dat_contract){.id = row.held.id,
                            .name = kept(r->memory, name),
                            .description = "",
                            .progress = kept(r->memory, progress),
                            .npc_start = kept(r->memory, start),
                            .npc_end = kept(r->memory, end),
                            .flag_timer = timed ? "timed" : "",
                            .flag_repeat_time = repeats ? "repeats" : "",
                            .npc_start_pos.cell = (uint32_t)start_cell,
                            .npc_end_pos.cell = (uint32_t)end_cell,
                            .quest_area_pos.cell = (uint32_t)quest_cell};
    row.contract.entry = entry;
    write_bytes(&r->rows, &row, sizeof row);
    return true;
}

static bool read_character(json_t *json, reading *r, json_error_t *error) {
    const char *server, *name;
    json_int_t version, id;
    json_t *contracts;
    if (json_unpack_ex(json, error, 0, "{sI ss sI ss s[] so}", "version", &version, "server", &server,
                       "character_id", &id, "character", &name, "contracts", "contracts", &contracts) != 0)
        return false;
    ledger_row row = {
        .server = kept(r->memory, server), .character = kept(r->memory, name), .character_id = (uint32_t)id};
    for (size_t i = 0; i < json_array_size(contracts); i++)
        if (!read_contract(json_array_get(contracts, i), row, r, error)) return false;
    return true;
}

// Adds an entry's rows. A damaged file is set aside, and one from a later version is left as it is.
static bool read_entry(const char *path, reading *r, failure *why) {
    if (!file_read_text(path, ENTRY_LIMIT, &r->file, why) && !r->file.size) return false;
    json_error_t error;
    json_t *json = json_loadb((const char *)r->file.data, r->file.size, 0, &error);
    json_int_t version = json_integer_value(json_object_get(json, "version"));
    size_t rows_before = r->rows.size;
    bool ok = json && version <= LEDGER_VERSION && read_character(json, r, &error);
    json_decref(json);
    r->file.size = 0;
    if (ok) return true;
    if (version > LEDGER_VERSION) return failed(why, "%s is from a later version of Arwic", path);

    r->rows.size = rows_before;
    file_path moved;
    failure_set(why, "the ledger entry %s is damaged (%s)", path, error.text);
    return file_set_aside(path, why->text, &moved) && failed(why, "%s; kept it as %s", why->text, moved.text);
}

static void end_reading(reading *r) {
    buffer_free(&r->rows);
    buffer_free(&r->file);
}

static int rank(const ledger_row *row) {
    static const int ranks[] = {
        [CONTRACT_READY] = 0, [CONTRACT_WAITING] = 1, [CONTRACT_IN_PROGRESS] = 2, [CONTRACT_DONE] = 3};
    return ranks[row->contract.standing];
}

static int what_is_next(const void *first, const void *second) {
    const ledger_row *a = first, *b = second;
    int order = rank(a) - rank(b);
    if (!order && a->contract.standing == CONTRACT_WAITING)
        order = (a->contract.wait > b->contract.wait) - (a->contract.wait < b->contract.wait);
    if (!order && a->server != b->server) order = text_compare_folded(a->server, b->server);
    if (!order && a->character != b->character) order = text_compare_folded(a->character, b->character);
    if (!order) order = text_compare_folded(a->contract.name.text, b->contract.name.text);
    return order ? order : (a->held.id > b->held.id) - (a->held.id < b->held.id);
}

void ledger_advance(ledger *l, seconds now) {
    bool reordered = false;
    EACH (ledger_row, row, *l) {
        if (row->contract.changes_at > now) continue;
        contract_row next = contract_describe(&row->held, row->contract.entry, now);
        reordered |= next.standing != row->contract.standing || row->contract.changes_at == 0;
        row->contract = next;
    }
    if (reordered) qsort(l->items, l->count, sizeof *l->items, what_is_next);
}

static int is_entry(const struct dirent *file) {
    const char *dot = strrchr(file->d_name, '.');
    return dot && strcmp(dot, ".json") == 0;
}

static void add_entry(const char *path, reading *r) {
    failure why;
    if (read_entry(path, r, &why))
        r->characters++;
    else
        r->problems = arena_format(r->memory, "%s%s%s", r->problems, r->problems[0] ? "\n" : "", why.text);
}

static ledger finish_reading(reading *r, seconds now) {
    ledger l = {
        .count = r->rows.size / sizeof *l.items, .characters = r->characters, .problems = r->problems};
    l.items = arena_take(r->memory, l.count, sizeof *l.items);
    if (l.count) memcpy(l.items, r->rows.data, r->rows.size);
    end_reading(r);
    ledger_advance(&l, now);
    return l;
}

ledger ledger_read(seconds now, arena *memory) {
    reading r = {.memory = memory, .problems = ""};
    struct dirent **files = NULL;
    int count = scandir(folder().text, &files, is_entry, alphasort);
    if (count < 0 && errno != ENOENT)
        r.problems = arena_format(memory, "cannot read %s: %s", folder().text, strerror(errno));
    for (int i = 0; i < count; free(files[i++]))
        add_entry(path_format("%s/%s", folder().text, files[i]->d_name).text, &r);
    free(files);
    return finish_reading(&r, now);
}

ledger ledger_read_character(const char *server, uint32_t id, seconds now, arena *memory) {
    reading r = {.memory = memory, .problems = ""};
    file_path path = entry_path(server, id);
    if (file_exists(path.text)) add_entry(path.text, &r);
    return finish_reading(&r, now);
}

// Writing.

static json_t *deadline_json(seconds left, seconds counted_from) {
    if (timer_is_running(left)) return json_real(counted_from + left);
    return left > 0 ? json_string("never") : NULL;
}

static json_t *contract_json(const held_contract *held, const dat_contract *entry) {
    seconds arrived = clock_wall() - (clock_now() - held->arrived);
    json_t *json = json_pack("{sI sI so* so*}", "id", (json_int_t)held->id, "stage", (json_int_t)held->stage,
                             "done_at", deadline_json(held->done_in, arrived), "repeats_at",
                             deadline_json(held->repeats_in, arrived));
    if (entry)
        json_object_update_new(
            json,
            json_pack("{ss ss ss ss sI sI sI sb sb}", "name", entry->name, "progress", entry->progress,
                      "npc_start", entry->npc_start, "npc_end", entry->npc_end, "start_cell",
                      (json_int_t)entry->npc_start_pos.cell, "end_cell", (json_int_t)entry->npc_end_pos.cell,
                      "quest_cell", (json_int_t)entry->quest_area_pos.cell, "timed",
                      entry->flag_timer[0] != 0, "repeats", entry->flag_repeat_time[0] != 0));
    return json;
}

// Whether `path` may be written: it is absent, sound, or has just been set aside. `note` says if the last.
static bool clear_the_way(const char *path, failure *note) {
    arena memory = {0};
    reading r = {.memory = &memory};
    bool clear = !file_exists(path) || read_entry(path, &r, note) || !file_exists(path);
    end_reading(&r);
    arena_free(&memory);
    return clear;
}

bool ledger_write(const app_state *s, const dat_contract_table *table, failure *why) {
    const connection_state *c = s->connection;
    file_path path = entry_path(c->server, c->character);
    failure note = {""};
    if (!clear_the_way(path.text, &note)) return failed(why, "%s", note.text);

    json_t *contracts = json_array();
    for (size_t i = 0; i < s->contracts.count; i++)
        json_array_append_new(contracts, contract_json(s->contracts.rows[i],
                                                       dat_contract_find(table, s->contracts.rows[i]->id)));
    json_t *json =
        json_pack("{si ss sI ss so}", "version", LEDGER_VERSION, "server", c->server, "character_id",
                  (json_int_t)c->character, "character", c->character_name, "contracts", contracts);
    char *text = json_dumps(json, JSON_COMPACT | JSON_REAL_PRECISION(14));
    json_decref(json);
    if (!text) return failed(why, "the ledger cannot hold this character's name");
    bool written = file_replace(path.text, (span){(const uint8_t *)text, strlen(text)}, why);
    free(text);
    return written && (!note.text[0] || failed(why, "%s", note.text));
}
