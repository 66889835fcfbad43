// Reading entries back from the spool. reading.c fills it.
#include "common/recording/recording.h"

#include <unistd.h>

enum { WINDOW_BYTES = 64 << 10 };

static size_t entry_size(const recording *r, size_t index) {
    uint64_t end = index + 1 < r->entries.count ? r->entries.items[index + 1].offset : r->spool_size;
    return end - r->entries.items[index].offset;
}

static bool read_entry(recording *r, size_t index, span *out, failure *why) {
    uint64_t offset = r->entries.items[index].offset;
    size_t size = entry_size(r, index);
    if (offset < r->window_offset || offset + size > r->window_offset + r->window.size) {
        size_t wanted = size > WINDOW_BYTES ? size : WINDOW_BYTES;
        r->window.size = 0;
        buffer_reserve(&r->window, wanted);
        ssize_t got = pread(fileno(r->spool), r->window.data, wanted, (off_t)offset);
        if (got < (ssize_t)size) return failed(why, "cannot read a temporary file back");
        r->window.size = (size_t)got;
        r->window_offset = offset;
    }
    *out = (span){r->window.data + (offset - r->window_offset), size};
    return true;
}

bool recording_message(recording *r, size_t index, message *m, arena *memory, failure *why) {
    span packed;
    if (!read_entry(r, index, &packed, why)) return false;
    reader in = reader_of(packed.data, packed.size);
    if (!message_unpack(&in, m, memory, why)) return false;
    seconds at = r->entries.items[index].at;
    if (m->at != 0 && m->at != at) record_shift_stamps(message_schema(m->type), (void *)m->body, at - m->at);
    m->at = at;
    return true;
}

const char *recording_step(recording *r, size_t index, arena *memory, failure *why) {
    span text;
    return read_entry(r, index, &text, why) ? arena_text(memory, (const char *)text.data, text.size) : NULL;
}

size_t recording_count_through(const recording *r, size_t line) {
    size_t low = 0, high = r->entries.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (r->entries.items[middle].line <= line)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// While it stops, statesvc still ticks and saves.
static bool may_follow_stop(const recording_entry *entry) {
    if (entry->type == EVENT_tick) return true;
    bool marks_connection = entry->type == EVENT_disconnected || entry->type == EVENT_netd_restarted ||
                            entry->type == EVENT_snapshot;
    return entry->was_recorded && message_kind_of(entry->type) == MESSAGE_EVENT && !marks_connection;
}

// Recordings have no other mark of a stop than netd's last words.
size_t recording_count_in_play(recording *r) {
    size_t count = r->entries.count;
    while (count && may_follow_stop(&r->entries.items[count - 1])) count--;
    const recording_entry *last = count ? &r->entries.items[count - 1] : NULL;
    if (!last || !last->was_recorded || last->type != EVENT_disconnected) return r->entries.count;
    arena memory = {0};
    message m;
    bool stopped = recording_message(r, count - 1, &m, &memory, NULL) &&
                   strstr(m.disconnected->reason, "(netd) was stopped");
    arena_free(&memory);
    return stopped ? count - 1 : r->entries.count;
}

bool recording_fits_game_data(const recording *r, const connection_state *connection, failure *why) {
    bool same = r->portal_iteration == connection->portal_iteration &&
                r->language_iteration == connection->language_iteration;
    if (same || !r->has_iterations) return true;
    return failed(
        why,
        "this was recorded with other game data (iterations %u and %u, not %u and %u), so names may differ",
        r->portal_iteration, r->language_iteration, connection->portal_iteration,
        connection->language_iteration);
}

void recording_close(recording *r) {
    if (r->spool) fclose(r->spool);
    vector_free(&r->entries);
    buffer_free(&r->window);
    free(r->dat_dir);
    *r = (recording){0};
}
