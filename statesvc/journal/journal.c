#include "statesvc/journal/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/log.h"
#include "common/store/journal_file.h"

enum { RECORD_BYTES = 4 << 20, IDLE_BYTES = 1 << 20 };

void journal_forget_requests(journal *j) {
    buffer *requests = &j->machine->requests;
    if (requests->size) explicit_bzero(requests->data, requests->size); // one may hold a password
    requests->size = 0;
}

// Writing.

static void pack_requests_without_secrets(buffer *out, const buffer *requests, arena *memory) {
    message next;
    reader in = reader_of(requests->data, requests->size);
    while (reader_left(&in) && message_unpack(&in, &next, memory, NULL)) message_pack(out, &next);
}

static void list_saves(journal_record *record, const save_queue *q, arena *memory) {
    journal_save *saves = arena_take(memory, q->saves.count, sizeof *saves);
    for (size_t i = 0; i < q->saves.count; i++) {
        const queued_save *save = &q->saves.items[i];
        saves[i] = (journal_save){
            .target = save->target, .key = save->key, .due = save->due, .packed = buffer_span(&save->packed)};
    }
    record->saves_changed = true;
    record->saves.items = saves;
    record->saves.count = q->saves.count;
}

static void pack_journal_record(const journal *j, span packed, bool checkpoint, buffer *out) {
    const machine *m = j->machine;
    arena memory = {0};
    buffer requests = {0};
    pack_requests_without_secrets(&requests, &m->requests, &memory);
    journal_record record = {.version = checkpoint ? JOURNAL_VERSION : 0,
                             .number = j->number,
                             .at = clock_now(),
                             .revision = packed,
                             .netd = j->netd,
                             .relay = j->relay,
                             .senders = {j->senders.items, checkpoint ? j->senders.count : j->senders.recent},
                             .request_serial = m->request_serial,
                             .requests = buffer_span(&requests)};
    if (checkpoint || m->saves.version != j->recorded_saves) list_saves(&record, &m->saves, &memory);
    record_pack(out, journal_record_schema(), &record);
    buffer_free(&requests);
    arena_free(&memory);
}

static bool has_unrecorded_changes(const journal *j) {
    return j->senders.recent || j->machine->saves.version != j->recorded_saves ||
           j->machine->requests.size != j->recorded_requests ||
           !record_equal(feed_position_schema(), &j->netd, &j->recorded_netd);
}

static void mark_recorded(journal *j) {
    j->senders.recent = 0;
    j->recorded_saves = j->machine->saves.version;
    j->recorded_requests = j->machine->requests.size;
    j->recorded_netd = j->netd;
}

void journal_add(journal *j, span packed) {
    if (!packed.size && !has_unrecorded_changes(j)) return;
    j->number++;
    if (j->unwritten.size > RECORD_BYTES) { // the disk has been full for a while
        buffer_free(&j->unwritten);
        j->needs_checkpoint = true;
    }
    if (!j->needs_checkpoint) pack_journal_record(j, packed, false, &j->unwritten);
    mark_recorded(j);
}

static bool fail_to_write(const journal *j, failure *why) {
    return failed(why, "cannot write %s: %s", journal_file_path(j->folder.text).text, strerror(errno));
}

// Opens the file for records to follow its first `size` bytes.
static bool open_at(journal *j, size_t size, failure *why) {
    close(j->fd);
    j->fd = open(journal_file_path(j->folder.text).text, O_WRONLY | O_APPEND | O_CLOEXEC);
    j->size = size;
    if (j->fd < 0 || ftruncate(j->fd, (off_t)size) != 0) return fail_to_write(j, why);
    return true;
}

static void set_limit(journal *j, size_t checkpoint_size) { j->limit = 2 * checkpoint_size + RECORD_BYTES; }

static bool write_checkpoint(journal *j, failure *why) {
    file_path path = journal_file_path(j->folder.text);
    file_path previous = journal_file_previous_path(j->folder.text);
    unlink(previous.text);
    // The old file is history worth keeping only if the new one goes on from its last record.
    bool keeps_history = !j->needs_checkpoint && link(path.text, previous.text) == 0;

    buffer whole = {0};
    buffer file = {0};
    sessions_pack_whole(&j->machine->sessions, &whole);
    pack_journal_record(j, buffer_span(&whole), true, &file);
    bool replaced = file_replace_unflushed(path.text, buffer_span(&file), why);
    if (replaced)
        j->needs_checkpoint = !open_at(j, file.size, why);
    else if (keeps_history)
        unlink(previous.text);
    set_limit(j, replaced ? file.size : j->size / 2); // after a failure, once as much again has been added
    buffer_free(&file);
    buffer_free(&whole);
    return !j->needs_checkpoint;
}

static bool append_records(journal *j, failure *why) {
    if (!file_write_all(j->fd, buffer_span(&j->unwritten))) {
        fail_to_write(j, why);
        if (ftruncate(j->fd, (off_t)j->size) != 0) j->needs_checkpoint = true;
        return false;
    }
    j->size += j->unwritten.size;
    j->unwritten.size = 0;
    if (j->unwritten.capacity > IDLE_BYTES) buffer_free(&j->unwritten);
    return true;
}

bool journal_write(journal *j, failure *why) {
    if (j->needs_checkpoint)
        buffer_free(&j->unwritten);
    else if (!append_records(j, why))
        return false;
    if (j->needs_checkpoint || j->size > j->limit) return write_checkpoint(j, why);
    return true;
}

bool journal_is_written(const journal *j) { return !j->needs_checkpoint && !j->unwritten.size; }

// Recovery.

static void restore_saves(save_queue *q, const journal_record *record) {
    save_queue_free(q);
    EACH (const journal_save, save, record->saves) {
        queued_save restored = {.target = save->target, .key = memory_copy_text(save->key), .due = save->due};
        buffer_add(&restored.packed, save->packed.data, save->packed.size);
        vector_push(&q->saves, restored);
    }
}

static void restore_state(machine *m, span packed) {
    if (!packed.size) return;
    revision next;
    failure why;
    bool whole = record_unpack(packed, revision_schema(), &next, &m->scratch, &why) &&
                 sessions_apply(&m->sessions, &next, &why);
    if (!whole) log_line("part of the journal is declared otherwise in this build: %s", why.text);
    arena_reset(&m->scratch);
}

static void restore_record(void *user, const journal_record *record) {
    journal *j = user;
    machine *m = j->machine;
    if (record->version) set_limit(j, record->revision.size);
    restore_state(m, record->revision);
    j->number = record->number;
    j->netd = record->netd;
    j->relay = record->relay;
    for (size_t i = record->senders.count; i > 0; i--)
        senders_note(&j->senders, &record->senders.items[i - 1]);
    if (record->request_serial > m->request_serial) m->request_serial = record->request_serial;
    m->requests.size = 0;
    buffer_add(&m->requests, record->requests.data, record->requests.size);
    if (record->saves_changed) restore_saves(&m->saves, record);
}

void journal_open(journal *j, const char *folder) {
    *j = (journal){.machine = machine_new(), .folder = path_format("%s", folder), .fd = -1};
    // netd may have had requests that the journal lacks, and it ignores any whose serial is not higher.
    j->machine->request_serial = (uint64_t)(clock_now() * 1e8);

    file_path path = journal_file_path(folder);
    size_t size = 0;
    failure why;
    journal_outcome outcome = journal_file_read(path.text, restore_record, j, &size, &why);
    if (outcome == JOURNAL_DAMAGED) {
        file_path moved;
        failure_set(&why, "cannot recover from the journal: %s", why.text);
        file_set_aside(path.text, why.text, &moved);
    }
    j->needs_checkpoint = outcome != JOURNAL_READ || !open_at(j, size, NULL);

    buffer recovered = {0}; // clients learn of it from a snapshot, and not as changes
    sessions_pack_revision(&j->machine->sessions, (span){0}, &recovered);
    buffer_free(&recovered);
    mark_recorded(j);
}

void journal_close(journal *j) {
    close(j->fd);
    machine_free(j->machine);
    senders_free(&j->senders);
    buffer_free(&j->unwritten);
}
