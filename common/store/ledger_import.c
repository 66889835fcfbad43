#include "common/store/ledger_import.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/store/ledger_tables.h"

enum { ENTRY_VERSION = 1, ENTRY_LIMIT = 16 << 20, PROBLEMS_NAMED = 3 };

file_path ledger_import_folder(void) { return path_in_data("ledger"); }

static file_path path_of(const char *name) { return path_format("%s/%s", ledger_import_folder().text, name); }

static void add_line(ledger_import *import, const char *line) {
    const char *earlier = import->problems;
    import->problems =
        arena_format(&import->memory, "%s%s%s", earlier ? earlier : "", earlier ? "\n" : "", line);
}

static void add_problem(ledger_import *import, const failure *why, bool damaged) {
    import->problem_count++;
    if (!damaged) import->incomplete = true;
    if (import->problem_count <= PROBLEMS_NAMED) add_line(import, why->text);
}

static void scan_file(ledger_import *import, const char *name, buffer *contents) {
    file_path path = path_of(name);
    ledger_import_file file = {.modified_ns = file_modified_ns(path.text)};
    failure why;
    contents->size = 0;
    if (!file_read(path.text, ENTRY_LIMIT, contents, &why)) {
        // One that has gone was just imported by another process.
        bool gone = !file_exists(path.text) && errno == ENOENT;
        if (!gone) add_problem(import, &why, contents->size > ENTRY_LIMIT);
        return;
    }
    failure fault = {"it has no version"};
    bool whole =
        record_unpack(buffer_span(contents), ledger_entry_schema(), &file.entry, &import->memory, &fault);
    if (file.entry.version > ENTRY_VERSION) {
        failure_set(&why, "%s is from a later version of Arwic", path.text);
        add_problem(import, &why, false);
    } else if (!whole || !file.entry.version) {
        failure_set(&why, "the ledger entry %s is damaged (%s), and is left as it is", path.text, fault.text);
        add_problem(import, &why, true);
    } else {
        file.name = arena_text(&import->memory, name, strlen(name));
        vector_push(&import->files, file);
    }
}

static void scan_folder(ledger_import *import, buffer *contents) {
    DIR *folder = opendir(ledger_import_folder().text);
    if (!folder) {
        if (errno == ENOENT || errno == ENOTDIR) return;
        failure why;
        failure_set(&why, "cannot read %s: %s", ledger_import_folder().text, strerror(errno));
        add_problem(import, &why, false);
        return;
    }
    for (const struct dirent *file = readdir(folder); file; file = readdir(folder)) {
        if (fnmatch("*.msgpack", file->d_name, 0) == 0) scan_file(import, file->d_name, contents);
        if (fnmatch("*.msgpack.new-??????", file->d_name, 0) == 0)
            vector_push(&import->strays, arena_format(&import->memory, "%s", file->d_name));
    }
    closedir(folder);
}

ledger_import ledger_import_scan(const char *server, uint32_t guid) {
    ledger_import import = {0};
    buffer contents = {0};
    if (server)
        scan_file(&import, path_format("%s-%08X.msgpack", path_escape(server).text, guid).text, &contents);
    else
        scan_folder(&import, &contents);
    buffer_free(&contents);
    if (import.problem_count > PROBLEMS_NAMED)
        add_line(&import, arena_format(&import.memory, "%zu more files in %s could not be read",
                                       import.problem_count - PROBLEMS_NAMED, ledger_import_folder().text));
    return import;
}

// A file counts once, so one that outlasts its import undoes no later write and no forgetting.
static void apply_file(const ledger_import_file *file, database *db) {
    const ledger_entry *entry = &file->entry;
    seconds written_at = (seconds)file->modified_ns / 1e9;
    bool first_time = database_run(db, "INSERT OR IGNORE INTO imported_files VALUES (?, ?) RETURNING 1",
                                   SQL_VALUES(SQL_TEXT(file->name), SQL_INTEGER(file->modified_ns)));
    bool superseded = database_run(
        db, "SELECT 1 FROM characters WHERE server = ? AND guid = ? AND last_seen > ?",
        SQL_VALUES(SQL_TEXT(entry->server), SQL_INTEGER(entry->character_id), SQL_REAL(written_at)));
    if (!first_time || superseded) return;
    write_ledger_request update = {.server = entry->server,
                                   .character_id = entry->character_id,
                                   .character = entry->character,
                                   .contracts = {entry->contracts.items, entry->contracts.count}};
    ledger_tables_put(db, &update, written_at, NULL);
}

void ledger_import_apply(const ledger_import *import, database *db) {
    // This makes the commit flush the log, even if all was imported by a process that died before its own
    // flush.
    if (import->files.count) ledger_characters_raise_revision(db);
    EACH (const ledger_import_file, file, import->files) apply_file(file, db);
}

void ledger_import_remove_files(const ledger_import *import) {
    EACH (const ledger_import_file, file, import->files) {
        file_path path = path_of(file->name);
        if (file_modified_ns(path.text) == file->modified_ns) unlink(path.text);
    }
    for (size_t i = 0; i < import->strays.count; i++) unlink(path_of(import->strays.items[i]).text);
    if (import->files.count || import->strays.count) rmdir(ledger_import_folder().text); // if it is empty
}

void ledger_import_free(ledger_import *import) {
    vector_free(&import->files);
    vector_free(&import->strays);
    arena_free(&import->memory);
    *import = (ledger_import){0};
}
