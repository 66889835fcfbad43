// Gives events to the elements or to the parts, and draws them.
#include "common/base/files.h"
#include "uiproc/screens/controller/frame.h"
#include "uiproc/timeline/inspector/parts.h"
#include "uiproc/widgets/focus.h"

static const seconds SEARCH_SLICE = 0.02; // of each frame

inspector *inspector_new(const inspector_desc *desc) {
    inspector *in = memory_allocate(1, sizeof *in);
    in->timeline = desc->timeline;
    in->home = desc->home;
    in->selected = desc->selected;
    in->range = desc->range;
    in->ui = (ui_root){.root = inspector_layout(),
                       .fonts = desc->timeline->desc.fonts,
                       .clipboard = desc->clipboard,
                       .tooltip_style = &STYLE_TOOLTIP,
                       .focus_style = &STYLE_FOCUS};
    const char *words = desc->filter ? desc->filter : "";
    widget_set_text(part_find(in, ENTRIES_SEARCH), words);
    filter_set(&in->filter, SHOW_ALL, words);
    return in;
}

void inspector_free(inspector *in) {
    element_free(in->ui.root);
    draw_list_free(&in->list);
    arena_free(&in->memory);
    filter_free(&in->filter);
    cut_free(&in->range);
    vector_free(&in->details.text.fields);
    arena_free(&in->details.memory);
    painter_close(&in->screen.painter);
    free(in->screen.image);
    timeline_close(in->timeline);
    free(in);
}

static void show_notice(inspector *in) {
    if (part_take_key(in, KEY_ESCAPE, 0)) in->notice_ends = 0;
    bool shows = in->now < in->notice_ends;
    widget_set_visible(part_find(in, TIMELINE_NOTICE), shows);
    widget_set_text(part_find(in, TIMELINE_NOTICE), in->notice.text);
    if (shows) in->wake_at = fmin(in->wake_at, in->notice_ends);
}

// True if a part took the key.
static bool run_parts(inspector *in, input_event key) {
    arena_reset(&in->memory);
    in->wake_at = NEVER;
    in->key = key;
    if (part_take_key(in, 'Q', MODIFIER_CONTROL) || part_take_key(in, 'W', MODIFIER_CONTROL)) in->quit = true;
    save_dialog_run(in);
    top_bar_run(in);
    details_run(in);
    screen_view_run(in);
    transport_run(in);
    scrubber_run(in);
    entry_list_run(in);
    show_notice(in);
    ui_root_clear_results(&in->ui);
    return in->key.kind != key.kind;
}

// Keys are shortcuts wherever the focus is, but for a dialog, an entry, and a side list's keys up and down.
static bool goes_to_parts_first(inspector *in, const input_event *event) {
    if (event->kind != INPUT_KEY && event->kind != INPUT_TEXT) return false;
    element *focused = focus_find(focus_scope(in->ui.root));
    const element_desc *desc = element_edit(focused);
    if (widget_is_visible(part_find(in, SAVE_DIALOG)) || (focused && desc->kind == ELEMENT_ENTRY))
        return false;
    bool is_vertical = event->kind == INPUT_KEY && event->key >= KEY_UP && event->key <= KEY_PAGE_DOWN;
    return !(focused && is_vertical && desc->kind == ELEMENT_LIST && desc->id != ENTRIES_LIST);
}

static void handle_event(inspector *in, const input_event *event) {
    bool is_key = event->kind == INPUT_KEY || event->kind == INPUT_TEXT;
    if (goes_to_parts_first(in, event) && run_parts(in, *event)) return;
    if (!is_key) screen_view_give(in, event);
    bool taken = ui_root_input(&in->ui, event);
    run_parts(in, taken ? (input_event){0} : *event);
}

static void follow_selection(inspector *in) {
    failure why;
    if (in->timeline->current != in->selected && !timeline_show(in->timeline, in->selected, &why))
        part_notify(in, true, "%s", why.text);
}

static void bring_up_to_date(inspector *in, float width, float height) {
    for (int pass = 0; pass < MAX_LAYOUT_PASSES; pass++) {
        follow_selection(in);
        run_parts(in, (input_event){0});
        if (ui_root_layout(&in->ui, width, height) && in->timeline->current == in->selected) break;
    }
}

// A run of steps is one seek, but what follows them concerns the entry that they reached.
static bool needs_moment(const input_event *event) {
    return event->kind == INPUT_MOUSE_DOWN || event->kind == INPUT_TEXT ||
           (event->kind == INPUT_KEY && event->key == KEY_ENTER);
}

ui_output inspector_run(inspector *in, const ui_input *input) {
    float zoom = fmaxf(fminf(fminf(input->width / LEAST_WIDTH, input->height / LEAST_HEIGHT), 1), 0.25f);
    float width = input->width / zoom, height = input->height / zoom;
    in->now = input->now;
    for (size_t i = 0; i < input->event_count; i++) {
        input_event event = input->events[i];
        bool is_last = i + 1 == input->event_count;
        if (event.kind == INPUT_MOUSE_MOVE && !is_last && input->events[i + 1].kind == INPUT_MOUSE_MOVE)
            continue;
        event.at = (point){event.at.x / zoom, event.at.y / zoom};
        if (needs_moment(&event) && in->timeline->current != in->selected)
            bring_up_to_date(in, width, height);
        handle_event(in, &event);
        ui_root_layout(&in->ui, width, height);
    }

    bool searched = filter_search(&in->filter, in->timeline, clock_now() + SEARCH_SLICE);
    bring_up_to_date(in, width, height);

    screen_view_paint(in, input->scale * zoom);
    draw_begin(&in->list, width, height, input->scale * zoom);
    seconds tooltip_due = ui_root_draw(&in->ui, &in->list, in->now);
    return (ui_output){.list = &in->list,
                       .wake_at = searched ? fmin(in->wake_at, tooltip_due) : in->now,
                       .cursor = ui_root_cursor(&in->ui),
                       .quit = in->quit};
}

char *inspector_elements(const inspector *in) { return ui_root_listing(&in->ui, in->list.scale); }

bool inspector_save_elements(const inspector *in, const char *path, failure *why) {
    if (!path) return true;
    char *text = inspector_elements(in);
    bool saved = file_replace_text_if_different(path, text, why);
    free(text);
    return saved;
}
