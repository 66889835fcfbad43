#include "common/store/ledger.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/text.h"

enum { LEDGER_VERSION = 1, ENTRY_LIMIT = 16 << 20 };

static file_path folder(void) { return path_in_data("ledger"); }

static file_path entry_path(const char *server, uint32_t id) {
    return path_format("%s/%s-%08X.msgpack", folder().text, path_escape(server).text, id);
}

uint64_t ledger_revision(void) {
    struct stat about;
    if (stat(folder().text, &about) != 0) return 0;
    return (uint64_t)about.st_mtim.tv_sec * 1000000000 + (uint64_t)about.st_mtim.tv_nsec;
}

// Reading.

// A damaged file is set aside, and one from a later version is left as it is.
static bool read_entry(const char *path, buffer *file, ledger_entry *entry, arena *memory, failure *why) {
    file->size = 0;
    if (!file_read(path, ENTRY_LIMIT, file, why) && file->size <= ENTRY_LIMIT) return false;
    *entry = (ledger_entry){0};
    failure fault = {"it has no version"};
    bool whole = record_unpack(buffer_span(file), ledger_entry_schema(), entry, memory, &fault);
    if (entry->version > LEDGER_VERSION) return failed(why, "%s is from a later version of Arwic", path);
    if (whole && entry->version) return true;

    file_path moved;
    failure_set(why, "the ledger entry %s is damaged (%s)", path, fault.text);
    return file_set_aside(path, why->text, &moved) && failed(why, "%s; kept it as %s", why->text, moved.text);
}

static ledger_row row_of(const ledger_entry *entry, uint32_t owner, const ledger_contract *kept,
                         arena *memory) {
    dat_contract *known = arena_take(memory, 1, sizeof *known);
    *known = (dat_contract){.id = kept->id,
                            .name = kept->name,
                            .description = "",
                            .progress = kept->progress,
                            .npc_start = kept->npc_start,
                            .npc_end = kept->npc_end,
                            .flag_timer = kept->timed ? "timed" : "",
                            .flag_repeat_time = kept->repeats ? "repeats" : "",
                            .npc_start_pos.cell = kept->start_cell,
                            .npc_end_pos.cell = kept->end_cell,
                            .quest_area_pos.cell = kept->quest_cell};
    return (ledger_row){
        entry->server,
        entry->character,
        entry->character_id,
        owner,
        .held = {kept->id, .stage = kept->stage, .done_in = kept->done_at, .repeats_in = kept->repeats_at},
        .contract.entry = known};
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
    if (!order) order = (a->owner > b->owner) - (a->owner < b->owner);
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
    return dot && strcmp(dot, ".msgpack") == 0;
}

static int by_server_then_name(const void *first, const void *second) {
    const ledger_entry *a = first, *b = second;
    int order = text_compare_folded(a->server, b->server);
    return order ? order : text_compare_folded(a->character, b->character);
}

static ledger read_entries(const char *const *paths, size_t count, seconds now, arena *memory) {
    ledger l = {.problems = ""};
    ledger_entry *entries = arena_take(memory, count, sizeof *entries);
    buffer file = {0};
    size_t rows = 0;
    for (size_t i = 0; i < count; i++) {
        failure why;
        if (!read_entry(paths[i], &file, &entries[l.characters], memory, &why))
            l.problems = arena_format(memory, "%s%s%s", l.problems, *l.problems ? "\n" : "", why.text);
        else if (entries[l.characters].contracts.count)
            rows += entries[l.characters++].contracts.count;
    }
    buffer_free(&file);

    if (l.characters) qsort(entries, l.characters, sizeof *entries, by_server_then_name);
    l.items = arena_take(memory, rows, sizeof *l.items);
    for (size_t i = 0; i < l.characters; i++)
        EACH (const ledger_contract, kept, entries[i].contracts)
            l.items[l.count++] = row_of(&entries[i], (uint32_t)i, kept, memory);
    ledger_advance(&l, now);
    return l;
}

ledger ledger_read(seconds now, arena *memory) {
    file_path within = folder();
    struct dirent **files;
    int count = scandir(within.text, &files, is_entry, alphasort);
    if (count < 0)
        return (ledger){.problems = errno == ENOENT ? ""
                                                    : arena_format(memory, "cannot read %s: %s", within.text,
                                                                   strerror(errno))};
    const char **paths = arena_take(memory, count, sizeof *paths);
    for (int i = 0; i < count; free(files[i++]))
        paths[i] = arena_format(memory, "%s/%s", within.text, files[i]->d_name);
    free(files);
    return read_entries(paths, count, now, memory);
}

ledger ledger_read_character(const char *server, uint32_t id, seconds now, arena *memory) {
    file_path path = entry_path(server, id);
    return read_entries(&(const char *){path.text}, file_exists(path.text), now, memory);
}

// Writing.

static seconds deadline_of(seconds left, seconds counted_from) {
    return contract_timer_is_running(left) ? counted_from + left : left > 0 ? NEVER : 0;
}

// `known` may be NULL.
static ledger_contract to_keep(const held_contract *held, const dat_contract *known) {
    seconds arrived = held->arrived;
    ledger_contract kept = {held->id, held->stage, deadline_of(held->done_in, arrived),
                            deadline_of(held->repeats_in, arrived)};
    if (!known) return kept;
    kept.name = known->name;
    kept.progress = known->progress;
    kept.npc_start = known->npc_start;
    kept.npc_end = known->npc_end;
    kept.start_cell = known->npc_start_pos.cell;
    kept.end_cell = known->npc_end_pos.cell;
    kept.quest_cell = known->quest_area_pos.cell;
    kept.timed = *known->flag_timer;
    kept.repeats = *known->flag_repeat_time;
    return kept;
}

// Whether `path` may be written: it is absent, sound, or has just been set aside. `note` says if the last.
static bool clear_the_way(const char *path, failure *note) {
    arena memory = {0};
    buffer file = {0};
    ledger_entry old;
    bool clear = !file_exists(path) || read_entry(path, &file, &old, &memory, note) || !file_exists(path);
    buffer_free(&file);
    arena_free(&memory);
    return clear;
}

write_ledger_request ledger_update_of(const app_state *s, const dat_contract_table *table, arena *memory) {
    const connection_state *c = s->connection;
    ledger_contract *kept = arena_take(memory, s->contracts.count, sizeof *kept);
    for (size_t i = 0; i < s->contracts.count; i++)
        kept[i] = to_keep(s->contracts.rows[i], dat_contract_find(table, s->contracts.rows[i]->id));
    return (write_ledger_request){.server = c->server,
                                  .account = c->account,
                                  .character_id = c->character,
                                  .character = c->character_name,
                                  .contracts = {kept, s->contracts.count}};
}

bool ledger_store(const write_ledger_request *update, failure *why) {
    file_path path = entry_path(update->server, update->character_id);
    failure note = {""};
    if (!clear_the_way(path.text, &note)) return failed(why, "%s", note.text);

    seconds to_wall = clock_wall() - clock_now();
    ledger_contract *kept = memory_allocate(update->contracts.count + 1, sizeof *kept);
    for (size_t i = 0; i < update->contracts.count; i++) {
        kept[i] = update->contracts.items[i];
        if (kept[i].done_at != 0) kept[i].done_at += to_wall;
        if (kept[i].repeats_at != 0) kept[i].repeats_at += to_wall;
    }
    buffer file = {0};
    record_pack(&file, ledger_entry_schema(),
                &(ledger_entry){LEDGER_VERSION,
                                update->server,
                                update->character_id,
                                update->character,
                                {kept, update->contracts.count}});
    bool written = file_replace(path.text, buffer_span(&file), why);
    buffer_free(&file);
    free(kept);
    return written && (!note.text[0] || failed(why, "%s", note.text));
}

bool ledger_write(const app_state *s, const dat_contract_table *table, failure *why) {
    arena memory = {0};
    write_ledger_request update = ledger_update_of(s, table, &memory);
    bool written = ledger_store(&update, why);
    arena_free(&memory);
    return written;
}

bool ledger_forget(const char *server, uint32_t id, failure *why) {
    file_path path = entry_path(server, id);
    return unlink(path.text) == 0 || errno == ENOENT ||
           failed(why, "cannot remove %s: %s", path.text, strerror(errno));
}
