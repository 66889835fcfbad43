// What the controllers of the creation screen's pages share.
#pragma once

#include "common/rules/creation_text.h"
#include "uiproc/draw/turntable.h"
#include "uiproc/screens/controller/saved_builds.h"
#include "uiproc/screens/controller/shown_map.h"
#include "uiproc/skin/ids/creation_elements.h"

// Retail's pictures for the colour wheel, with each swatch recoloured as it is needed.
typedef struct {
    bool loaded;
    draw_image *unused, *disc, *plain_disc;
    draw_image *swatches[WHEEL_SWATCHES];
    dat_argb colors[WHEEL_SWATCHES];
} wheel_art;

// What the window keeps for itself, and loses without harm when it restarts.
typedef struct {
    bool shown, status_shown, awaits_name; // as of the last run
    creation_page page;                    // likewise
    bool typing[ATTRIBUTE_COUNT];          // the entry holds digits that have not been sent
    turntable portrait;                    // on the Heritage and Summary pages
    turntable camera;                      // on the Appearance page
    wheel_art art;
    shown_map town_map;
    float skin_spin_y; // where the layout puts the Skin row
    listed_builds builds;
    size_t selected_build;
} creation_screen;

// What a page's controller is given. The draft has been checked against the rules.
typedef struct {
    frame *f;
    creation_screen *screen;
    creation_rules rules;
    const creation_state *creation;
    const creation_draft *draft;
    bool page_opened; // this is the first run since the page was opened
} creation_view;

// creation.c, for the Plan view too. The rules are the game data's, if the state's draft is valid under them.
bool creation_load_rules(const frame *f, creation_rules *rules, failure *why);
void creation_run_history(frame *f, element *undo, element *redo);

typedef void page_controller(const creation_view *v, element *page);

page_controller creation_run_heritage_page, creation_run_profession_page, creation_run_skills_page,
    creation_run_appearance_page, creation_run_town_page, creation_run_summary_page;

typedef struct {
    uint32_t value;
    const char *name, *note;
} creation_option;

typedef struct {
    creation_option *items;
    size_t count;
    uint32_t chosen;
    const choice_button *buttons; // retail's, for the values from `first_value` up
    size_t button_count;
    uint32_t first_value;
    element *picture; // takes the chosen button's state
} creation_choice;

// creation_choices.c. Returns the option that has just been picked, or NULL.
const creation_option *creation_run_choice(frame *f, element *page, const creation_choice *choice);

// creation_town_map.c. Likewise, for the town that has just been clicked on the map.
const creation_option *creation_run_town_map(const creation_view *v, element *page,
                                             const creation_choice *choice);

// A spin is a row of the Appearance page, with arrows that step through its styles.
element *creation_find_spin(frame *f, element *page, appearance_spin spin);
void creation_run_gender_button(const creation_view *v, element *button, uint32_t gender);

// Sets the number within the element of the page that has this id.
void creation_show_counter(frame *f, element *page, uint32_t id, int64_t value);

// creation_wheel.c: the swatches, disc and shade of the selected spin.
void creation_run_color_wheel(const creation_view *v, element *page);
void creation_free_wheel_art(wheel_art *art);

// creation_figure.c: the figure on a page with no camera buttons, and on the one with them.
void creation_run_portrait(const creation_view *v, element *viewport);
void creation_run_camera(const creation_view *v, element *page);

// creation_summary.c: fills a list whose row templates are the sheet's three.
void creation_show_sheet(frame *f, element *list, character_sheet sheet);

// creation_builds.c: the dialog of saved builds. `dialog` is NULL in a skin that lacks it.
void creation_run_builds_dialog(const creation_view *v, element *dialog);

static inline color creation_color_of(dat_argb argb) { return argb << 8 | argb >> 24; }
