// A recording with the interface on it, and no window, bus or real clock. The interface runs only for a step
// or a picture, and its commands go to the replayer.
#pragma once

#include "common/recording/step.h"
#include "statesvc/replayer/replayer.h"
#include "uiproc/screens/overlay_ui.h"

typedef struct {
    const char *path;             // of the recording
    FILE *lines;                  // read instead of the path, which then only names it; may be NULL
    recording_progress *progress; // may be NULL
    void *progress_user;
    const char *dat_dir; // unless the header names one; NULL is the sample data
    font_library *fonts;
    uint32_t width, height; // pixels; 0 for the usual size. These last until a `window` step.
    float scale;            // 0 for 1
    bool overrides_skin;
    skin_kind skin;
} stage_desc;

typedef struct {
    stage_desc desc;
    recording recording;
    replayer *replayer;
    ui_desc ui_desc;
    ui *ui;
    uint32_t width, height;
    float scale;
    point pointer;
    char *clipboard;

    ui_output shown;
    bool has_had_input;
    bool has_jumped;  // in time, since `shown`
    bool shows_state; // nothing has happened since `shown`
    json_t *elements; // of `shown`; NULL until asked for
    buffer commands;  // packed, for the end of the frame
    failure wrong_id;

    // Since the last line that was no expectation.
    bool keeps_sent;
    json_t *sent; // commands, requests, game messages and reports, each with its "type"
    failure refusal;

    arena memory; // lasts for one entry
} stage;

// Makes this process blind to the user's settings, ledger, fonts and other files, for good. Call it before
// opening the fonts.
void stage_hide_user_files(void);

// Also gives the process the recording's date and time zone. `s` must not move, and must be closed even if
// this fails.
bool stage_open(stage *s, const stage_desc *desc, failure *why);
void stage_close(stage *s);

// Goes to that position, passing over the steps before it. The interface is made anew if it has had input,
// and otherwise keeps the art that it has loaded.
bool stage_seek(stage *s, size_t position, failure *why);

typedef bool stage_checker(void *user, stage *s, const step *expectation, failure *why);

// Plays until that many entries are done. `check` is given each expectation, and NULL passes over them.
// A failure is that of stage_line.
bool stage_play(stage *s, size_t count, stage_checker *check, void *user, failure *why);
uint32_t stage_line(const stage *s); // of the entry played last

// The screen as it is now, until the next entry or input.
const ui_output *stage_screen(stage *s);
const json_t *stage_elements(stage *s); // as ui_elements lists them

ui_input stage_ui_input(const stage *s); // with no events

// Runs the interface on one event, at the pointer, and carries out its commands.
void stage_give(stage *s, input_event event);
