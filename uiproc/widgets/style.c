// Choosing a state, and laying looks over one another.
#include "uiproc/widgets/style.h"

static bool sets_picture(const look *l) { return l->picture || l->no_picture; }

// The first of the style's states that applies; with `with_picture`, the first of those that set the picture.
static const state_look *find_state(const style *s, widget_condition c, bool with_picture) {
    if (!s || !s->states) return NULL;
    bool pressed = c.pressed && !c.ghosted, hovered = c.hovered && !c.ghosted;
    const struct {
        bool applies;
        uint32_t state;
    } order[] = {
        {c.ghosted, STATE_GHOSTED},
        {c.ghosted, STATE_INACTIVE},
        {true, c.state},
        {c.selected && pressed, STATE_HIGHLIGHTED_PRESSED},
        {c.selected && hovered, STATE_HIGHLIGHTED_HOVERED},
        {c.selected, STATE_SELECTED},
        {c.selected, STATE_LOCKED},
        {c.selected, STATE_HIGHLIGHTED},
        {pressed, STATE_PRESSED},
        {c.focused, STATE_FOCUSED},
        {hovered, STATE_HOVERED},
        {true, STATE_UNSELECTED},
        {true, STATE_UNLOCKED},
        {true, STATE_ACTIVE},
        {true, s->first_state},
        {true, STATE_NORMAL},
    };
    for (size_t i = 0; i < COUNT_OF(order); i++)
        for (const state_look *each = s->states; order[i].applies && each->state; each++)
            if (each->state == order[i].state && (!with_picture || sets_picture(&each->look))) return each;
    return NULL;
}

const state_look *style_state(const style *s, widget_condition c) { return find_state(s, c, false); }

static void overlay_picture(look *below, const look *above) {
    if (!sets_picture(above)) return;
    below->picture = above->picture;
    below->picture_style = above->picture_style;
}

// Entering a state that has no picture leaves the last one in place (retail 0x00464E70). The last one is that
// of the next state that applies: a pressed button was hovered before, and a hovered one was at rest.
look style_look(const style *s, widget_condition c) {
    look result = s ? s->base : (look){0};
    const state_look *pictured = find_state(s, c, true), *state = style_state(s, c);
    if (pictured) overlay_picture(&result, &pictured->look);
    if (state) style_overlay_look(&result, &state->look);
    return result;
}

#define OVERLAY(member)                                                                                      \
    if (above->member) below->member = above->member

static void overlay_box(box_style *below, const box_style *above) {
    if (above->fill) below->fill_bottom = above->fill_bottom;
    OVERLAY(fill);
    OVERLAY(radius);
    OVERLAY(border);
    OVERLAY(border_width);
    OVERLAY(shadow);
    OVERLAY(shadow_blur);
    OVERLAY(shadow_drop);
}

void style_overlay_look(look *below, const look *above) {
    overlay_box(&below->box, &above->box);
    overlay_picture(below, above);
    if (above->type.size || above->type.bitmap) below->type = above->type;
    OVERLAY(hidden);
    OVERLAY(text);
    OVERLAY(ink);
    OVERLAY(outline);
    OVERLAY(accent);
    OVERLAY(link);
    OVERLAY(horizontal);
    OVERLAY(vertical);
    OVERLAY(margin.left);
    OVERLAY(margin.top);
    OVERLAY(margin.right);
    OVERLAY(margin.bottom);
}
