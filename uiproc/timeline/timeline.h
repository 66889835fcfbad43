// A recording that has been played once, so that any moment of it can be shown: the screen after an entry,
// what that entry changed, and what went wrong with it.
#pragma once

#include "uiproc/stage/stage.h"
#include "uiproc/timeline/source.h"

typedef struct {
    const char *path;        // of a recording or a capture; NULL is the running instance's journal
    const char *dat_dir;     // chosen for it; may be NULL
    const char *own_dat_dir; // the player's, for a capture or a recording that was made with it; may be NULL
    font_library *fonts;
} timeline_desc;

// What playing an entry came to.
typedef struct {
    uint8_t phase; // after it, in the session shown
    bool changed : 1;
    bool is_problem : 1; // it was refused or is unreadable, or it fails
    bool fails : 1;      // `arwic test` would
} entry_mark;

typedef struct {
    timeline_desc desc;
    source_kind kind;
    file_path dat_dir; // in use, unless the header names one; empty for the sample data
    int64_t modified;  // the source, when it was read
    failure warning;   // about the whole of it; may be empty
    stage stage;
    size_t count; // of entries; never 0
    entry_mark *marks;
    size_t first_step; // or the count

    // The moment shown. The stage is just after this entry.
    size_t current;
    uint64_t shown; // how many moments have been
    state_differences changes;
    failure outcome; // why the entry was refused or ignored, or failed; may be empty
    json_t *sent;    // what it led to, as the stage lists it
    arena memory;
} timeline;

timeline *timeline_open(const timeline_desc *desc, failure *why); // it shows no moment yet; or NULL
void timeline_close(timeline *t);                                 // takes NULL

// Fails only if the recording's temporary file cannot be read.
bool timeline_show(timeline *t, size_t index, failure *why);

// Brings the stage to just before an entry. No moment is shown then.
bool timeline_go_before(timeline *t, size_t index, failure *why);

const char *timeline_name(const timeline *t); // of its file, less the folder

size_t timeline_entry_at_line(const timeline *t, size_t line); // the last up to it, or else the first

// The first that fails; or else the last that changed anything while Arwic was in play.
size_t timeline_entry_of_interest(timeline *t);

static inline const recording_entry *timeline_entry(const timeline *t, size_t index) {
    return &t->stage.recording.entries.items[index];
}
