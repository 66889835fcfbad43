// The nine rows of the Appearance page: their styles, colours and shades. As in retail, a row is a "spin",
// after the spin control that steps through its styles.
#pragma once

#include "common/rules/creation_rules.h"

enum { SPIN_COUNT = SPIN_FOOTWEAR + 1, NO_STYLE = -1 };

static inline bool creation_spin_is_garment(appearance_spin spin) { return spin >= SPIN_HEADGEAR; }

// What a row of the Appearance page offers, and what is chosen.
typedef struct {
    bool offered;
    bool steps; // its arrows work
    int32_t style, styles;
    const char *style_name; // of a garment; otherwise NULL
    int32_t color, colors;  // a position among the swatches
    bool shaded;
    double shade;
} spin_row;

spin_row draft_spin(const creation_rules *rules, const creation_draft *draft, appearance_spin spin);

// The swatch at `position`, and the chosen colour at one shade. Both are 0 when the art is missing.
dat_argb draft_swatch(const creation_rules *rules, const creation_draft *draft, appearance_spin spin,
                      int32_t position);
dat_argb draft_shade_swatch(const creation_rules *rules, const creation_draft *draft, appearance_spin spin,
                            double shade);

// Both take one of the four garment spins. The palette templates are the colours its current style comes in.
const dat_gear_list *creation_gender_gear(const dat_gender *gender, appearance_spin spin);
dat_numbers draft_palette_templates(const creation_rules *rules, const creation_draft *draft,
                                    appearance_spin spin, arena *memory);

// A garment keeps the position of its colour.
bool draft_set_style(const creation_rules *rules, creation_draft *draft, appearance_spin spin, int32_t style,
                     failure *why);
bool draft_step_style(const creation_rules *rules, creation_draft *draft, appearance_spin spin, bool back,
                      failure *why);
bool draft_set_color(const creation_rules *rules, creation_draft *draft, appearance_spin spin,
                     uint32_t position, failure *why);
bool draft_set_shade(creation_draft *draft, appearance_spin spin, double shade, failure *why);

// Gives the draft this heritage and gender, which must exist, with each choice as near as their lists allow.
void draft_change_body(const creation_rules *rules, creation_draft *draft, uint32_t heritage,
                       uint32_t gender);

void draft_roll_face(const creation_rules *rules, creation_draft *draft, rng *random);
void draft_roll_clothes(const creation_rules *rules, creation_draft *draft, rng *random);

// A position below `count` other than `current`, if there is one; -1 when `count` is 0.
int32_t creation_roll_other(rng *random, int32_t count, int32_t current);
