// What controllers do with elements. A controller runs on every frame and after every input event: it sets
// what each element should show, and asks what has just happened to it.
//
//     widget_set_text(element_find(panel, CONTRACT_STATUS), row.status.text);
//     if (widget_clicked(element_find(panel, CONTRACT_ABANDON)))
//         send_command(f, command_of(abandon, .id = row.id));
//
// Setting what is already set costs next to nothing. Every function takes NULL for an element, and then does
// nothing or answers no, so a controller need not know which elements its skin lacks.
#pragma once

#include "uiproc/widgets/element.h"

// Any element. Text is copied.
void widget_set_visible(element *e, bool visible);
void widget_set_enabled(element *e, bool enabled); // and all its descendants
void widget_set_selected(element *e, bool selected);
// Picks one of the style's own states, such as a heritage's picture; 0 is none.
void widget_set_state(element *e, uint32_t state);
void widget_set_text(element *e, const char *text);
__attribute__((format(printf, 2, 3))) void widget_set_textf(element *e, const char *format, ...);
void widget_set_tooltip(element *e, const char *text);
void widget_set_icon(element *e, icon which);
void widget_set_ink(element *e, color ink); // 0 gives it back to the style, as in the next two
void widget_set_fill(element *e, color fill);
void widget_set_picture(element *e, const draw_image *picture, color tint); // stretched; not copied

const char *widget_text(const element *e); // never NULL
bool widget_is_visible(const element *e);  // it and all its ancestors
bool widget_is_hovered(const element *e);
bool widget_is_held(const element *e); // the mouse went down on it and is not yet up
bool widget_has_focus(const element *e);
void widget_give_focus(element *e); // an entry's text is then all selected
void widget_drop_focus(element *e);

// A button, by mouse or keyboard; or a row, by mouse.
bool widget_clicked(const element *e);
bool widget_pressed(const element *e);        // the mouse went down on it
bool widget_double_clicked(const element *e); // and that was the second time

// Text in several colours. Spans follow one another with nothing between them.
typedef struct {
    const char *text;
    size_t length;    // 0 is all of it
    color ink;        // 0 is the look's
    bool accent;      // in the look's accent colour
    const char *link; // makes it clickable
    uint32_t key;     // if not 0, keeps a reader who has scrolled back in place as earlier spans are removed
} text_span;

void widget_set_spans(element *e, const text_span *spans, size_t count);
const char *widget_clicked_link(const element *e); // or NULL
void widget_scroll_pages(element *e, float pages); // a wrapped text or a list; positive is down

// Entries. widget_set_text leaves the caret at the end when it changes anything.
typedef struct {
    bool (*accepts)(uint32_t character); // NULL accepts all that is printable
    size_t max_characters;               // 0 is 4,000
} entry_rules;

static inline bool widget_is_digit(uint32_t code) { return code >= '0' && code <= '9'; }

void widget_set_entry_rules(element *e, entry_rules rules);
void widget_move_caret_to_end(element *e);
bool widget_edited(const element *e);
bool widget_submitted(const element *e);  // with Enter
bool widget_overflowed(const element *e); // something typed or pasted did not fit
bool widget_rejected(const element *e);   // or was not accepted

// Sliders and meters, from 0 to 1. A slider that is held keeps its own value.
void widget_set_value(element *e, double value);
void widget_set_step(element *e, double step); // of the arrow keys and the wheel; 0 is a twentieth
double widget_value(const element *e);
bool widget_slid(const element *e);

// Lists. Say how many rows there are, then fill those that are in view:
//
//     widget_set_rows(list, skills.count, NULL);
//     EACH_ROW(row, list)
//         widget_set_text(element_find(row, SKILL_NAME), skills.items[widget_row_index(row)].name);
//
// `templates` says which template each row is made from, and is copied; NULL is the first for all.
void widget_set_rows(element *list, size_t count, const uint8_t *templates);
void widget_set_row_height(element *list, float height); // instead of the templates'; 0 gives theirs back
element *widget_next_row(element *list, element *row);   // the first for NULL
size_t widget_row_index(const element *row);

#define EACH_ROW(row, list)                                                                                  \
    for (element *row = widget_next_row(list, NULL); row; row = widget_next_row(list, row))
#define NO_ROW SIZE_MAX

// Highlights a row, and brings it into view when it changes. Call it after widget_set_rows.
void widget_set_selected_row(element *list, size_t index);

// Has the arrow keys pass over rows made from a template, and clicks ignore them: for headings.
void widget_set_heading_template(element *list, uint8_t template_index);

// Whether the player chose a row by clicking on it (or on a button in it) or with the arrow keys, and which.
// Call it after widget_set_rows, and the index is below that count.
bool widget_picked_row(const element *list, size_t *index);
bool widget_activated_row(const element *list, size_t *index); // by a double click or Enter

// Viewports. The arrow keys drag, and + and - turn the wheel.
float widget_dragged(const element *e);    // units to the right
point widget_dragged_by(const element *e); // and down
float widget_wheeled(const element *e);    // notches away from the player

// Draws inside any element, over its box and under its children. `data` is not copied: a frame's memory
// will do if it is set on every run.
typedef void paint_callback(draw_list *list, rect area, font_library *fonts, const void *data);
void widget_set_painter(element *e, paint_callback *paint, const void *data);

// Where it was last laid out, in the draw list's units.
rect widget_box(const element *e);
// The same, for choosing what fits: if the layout changes it, the controllers run again.
rect widget_room(element *e);
point widget_click_point(const element *e); // of the click just reported
