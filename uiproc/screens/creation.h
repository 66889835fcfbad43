// What the controllers of the creation screen's pages share.
#pragma once

#include "common/rules/creation_text.h"
#include "common/store/builds.h"
#include "uiproc/draw/turntable.h"
#include "uiproc/screens/controller.h"
#include "uiproc/skin/ids/creation_elements.h"

// Retail's pictures for the colour wheel, with each swatch recoloured as it is needed.
typedef struct {
    bool element_query;
    draw_image *unused, *disc, *plain_disc;
    draw_image *swatches[WHEEL_SWATCHES];
    dat_argb colors[WHEEL_SWATCHES];
} wheel_art;

// All that the window keeps for itself. None of it is worth restoring.
typedef struct {
    bool shown, status_shown, refused; // as of the last run
    creation_page page;
    bool typing[ATTRIBUTE_COUNT]; // the entry holds digits that have not been sent
    turntable portrait;           // on the Heritage and Summary pages
    turntable camera;             // on the Appearance page
    wheel_art art;
    float skin_spin_y;
    struct {
        bool listed;
        saved_builds list;
        size_t selected;
        arena memory;
    } builds;
} creation_memory;

// The draft is sound.
typedef struct {
    frame *f;
    creation_memory *own;
    creation_rules rules;
    const creation_state *creation;
    const creation_draft *draft;
    bool arrived; // the page has just come up
} creation_view;

typedef void page_controller(const creation_view *v, element *page);

page_controller run_heritage_page, run_profession_page, run_skills_page, run_appearance_page, run_town_page,
    run_summary_page;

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
const creation_option *run_choice(frame *f, element *page, const creation_choice *choice);

element *spin_element(element *page, appearance_spin spin);
void run_gender_button(const creation_view *v, element *button, uint32_t gender);

// Sets the number within the element of the page that has this id.
void show_counter(element *page, uint32_t id, int64_t value);

// creation_wheel.c: the swatches, disc and shade of the selected spin.
void run_color_wheel(const creation_view *v, element *page);
void wheel_art_free(wheel_art *art);

// creation_figure.c: the figure on a page with no camera buttons, and on the one with them.
void run_portrait(const creation_view *v, element *viewport);
void run_camera(const creation_view *v, element *page);

// creation_summary.c: fills a list whose row templates are the sheet's three.
void show_sheet(element *list, character_sheet sheet, arena *memory);

// creation_builds.c. `dialog` is NULL in a skin that lacks it.
void run_builds_dialog(const creation_view *v, element *dialog);
void save_build(const creation_view *v);

static inline color color_of_argb(dat_argb argb) { return argb << 8 | argb >> 24; }
