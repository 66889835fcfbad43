// What the inspector's parts share. Each runs after every event and for every frame, as a controller does.
#pragma once

#include "uiproc/painter.h"
#include "uiproc/timeline/entry_text.h"
#include "uiproc/timeline/filter.h"
#include "uiproc/timeline/inspector/inspector.h"
#include "uiproc/timeline/inspector/layout.h"
#include "uiproc/widgets/ui_root.h"

enum { SCRUBBER_BARS = 240 };

// The entries under one bar of the scrubber that the filter lets through.
typedef struct {
    uint32_t entries, changes, commands, problems;
} scrubber_bar;

struct inspector {
    timeline *timeline;
    const char *home;
    ui_root ui;
    draw_list list;
    arena memory;    // for one run of the parts
    input_event key; // that is offered to them
    seconds now, wake_at;
    bool quit;

    size_t selected; // the timeline follows it before each frame
    filter filter;
    cut range;

    bool playing;
    seconds step_due;

    bool is_stale; // the source has been written since
    seconds check_due;

    failure notice;
    seconds notice_ends;

    struct {
        scrubber_bar bars[SCRUBBER_BARS];
        size_t counted; // of the filter's entries; SIZE_MAX to count again
    } scrubber;

    struct {
        uint64_t of_moment;
        entry_text text;
        arena memory;
        size_t change; // the row that the keyboard is on
    } details;

    struct {
        painter painter;
        draw_image *image;
        uint64_t of_moment;
        rect area;
        bool is_stale, is_large, has_pointer, is_held;
        failure problem;
    } screen;

    bool warned_of_file; // that the save dialog would replace
};

static inline element *part_find(const inspector *in, uint32_t id) { return element_find(in->ui.root, id); }

// Whether this key was pressed with exactly these modifiers, or this character typed. No other part gets it.
bool part_take_key(inspector *in, int key, unsigned modifiers);
bool part_take_character(inspector *in, uint32_t code);

// Shows a text for a while, over the rest.
__attribute__((format(printf, 3, 4))) void part_notify(inspector *in, bool error, const char *format, ...);

const char *part_count(inspector *in, size_t count, const char *one, const char *many); // "2 entries"
const char *part_time_of(inspector *in, size_t entry);

void top_bar_run(inspector *in);
void entry_list_run(inspector *in);
void details_run(inspector *in);
void transport_run(inspector *in);
void scrubber_run(inspector *in);

void save_dialog_open(inspector *in);
void save_dialog_run(inspector *in);

// The recording's own screen. It takes the mouse, and is painted once the layout has given it its size.
void screen_view_run(inspector *in);
void screen_view_give(inspector *in, const input_event *event);
void screen_view_paint(inspector *in, float scale);

color entry_color(const timeline *t, size_t index);
