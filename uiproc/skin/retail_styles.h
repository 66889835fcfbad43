// Inside the retail skin: elements' states turned into styles, with the pictures and fonts that they name.
#pragma once

#include "common/dat/layout.h"
#include "uiproc/widgets/style.h"

// Fill in the first two fields and leave the rest zero. Each style, picture and font is made once.
typedef struct {
    dat_set *data;
    font_library *fonts;
    struct retail_asset *styles, *pictures, *typefaces;
    arena memory;
} retail_styles;

void retail_styles_free(retail_styles *cache);

// Art that is missing or damaged gets one log line, and is left out or replaced by the machine's font.
__attribute__((returns_nonnull)) const style *retail_styles_get(retail_styles *cache,
                                                                const dat_element *source);

// Other elements get no font, so a text that a controller sets for the modern skin's sake does not show.
bool retail_shows_text(const dat_element *source);

// Whether its states show and hide it. If not, its base state only says how it starts.
bool retail_hidden_by_state(const dat_element *source);
