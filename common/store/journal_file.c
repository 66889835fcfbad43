#include "common/store/journal_file.h"

#include "common/base/files.h"

enum { FILE_LIMIT = 1 << 30 };

file_path journal_file_path(const char *folder) { return path_format("%s/statesvc.journal", folder); }

file_path journal_file_previous_path(const char *folder) {
    return path_format("%s.previous", journal_file_path(folder).text);
}

static journal_outcome read_records(reader in, journal_visitor *visit, void *user, size_t *length,
                                    arena *memory, failure *why) {
    journal_record record;
    if (!record_unpack_next(&in, journal_record_schema(), &record, memory, why)) return JOURNAL_DAMAGED;
    if (record.version != JOURNAL_VERSION) return JOURNAL_ABSENT;
    do {
        visit(user, &record);
        if (length) *length = in.at;
        arena_reset(memory);
    } while (reader_left(&in) && record_unpack_next(&in, journal_record_schema(), &record, memory, NULL));
    return JOURNAL_READ;
}

journal_outcome journal_file_read(const char *path, journal_visitor *visit, void *user, size_t *length,
                                  failure *why) {
    if (!file_exists(path)) return JOURNAL_ABSENT;
    buffer file = {0};
    arena memory = {0};
    journal_outcome outcome = JOURNAL_DAMAGED;
    if (file_read(path, FILE_LIMIT, &file, why))
        outcome = read_records(reader_of(file.data, file.size), visit, user, length, &memory, why);
    arena_free(&memory);
    buffer_free(&file);
    return outcome;
}
