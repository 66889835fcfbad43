// A skin builds the elements of each screen, and says what it has.
#pragma once

#include "common/dat/set.h"
#include "proto/bus/messages.h"
#include "uiproc/skin/ids/screens.h"
#include "uiproc/widgets/element.h"

typedef struct skin skin;

// How the two skins differ, beyond the elements that screens.def gives to only one of them.
typedef struct {
    skin_kind kind;
    bool fixed_size;     // a screen is a canvas of a fixed size, which is scaled to the window
    bool fixed_captions; // buttons and column headers are only wide enough for the game's captions
    bool icons;          // any element can show an icon
    bool detailed_rows;  // a row has separate elements for its name, its note and its value
    bool wheel_art;      // the colour wheel is made of the game's pictures
} skin_features;

typedef struct {
    element *root;
    const skin_features *features; // of the skin that built it
} skin_screen;

// `data` may be NULL. It and `fonts` outlive the skin, and the skin outlives the elements that it builds.
__attribute__((returns_nonnull)) skin *skin_new(skin_kind kind, dat_set *data, font_library *fonts);
void skin_free(skin *s);

dat_set *skin_data(const skin *s);

// One of the game's icons for objects, or NULL if the data lacks it. Ask again for each frame.
const draw_image *skin_item_picture(skin *s, dat_id id);

// A new tree for a screen. One that the retail skin lacks or cannot mount comes from the modern skin, with a
// log line saying why.
skin_screen skin_build(skin *s, screen_kind screen);

// Whether the screens that a skin builds have this element.
bool skin_has(const skin_features *features, const needed_element *need);
