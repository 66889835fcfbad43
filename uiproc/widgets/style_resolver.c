// Works out each element's look, font and visibility from its style and state.
#include "uiproc/widgets/style_resolver.h"

typedef struct {
    font_library *fonts;
    bool focus_shown;
} style_resolver;

static widget_condition own_condition(const style_resolver *resolver, const element *e) {
    return (widget_condition){
        .state = e->state,
        .ghosted = e->ghosted,
        .selected = e->selected,
        .pressed = widget_is_held(e) && (widget_is_hovered(e) || e->desc.kind == ELEMENT_SLIDER),
        .hovered = widget_is_hovered(e),
        .focused = widget_has_focus(e) && (resolver->focus_shown || e->desc.kind == ELEMENT_ENTRY),
    };
}

// A parent may pass its state down to children that are not controls (retail 0x00464E70). `inherited` is that
// state, or NULL.
static void resolve(const style_resolver *resolver, element *e, const widget_condition *inherited) {
    e->shown = !e->desc.hidden;
    if (!e->shown) return;
    e->ghosted = e->disabled || (e->parent && e->parent->ghosted);
    widget_condition c = own_condition(resolver, e);
    if (element_is_control(e)) inherited = NULL;
    if (inherited) {
        c = *inherited;
        c.ghosted |= e->ghosted;
        c.selected |= e->selected;
        if (e->state) c.state = e->state;
    }

    const style *s = e->desc.style;
    const state_look *state = style_state(s, c);
    e->look = style_look(s, c);
    style_overlay_look(&e->look, &e->desc.look);
    e->shown = !e->look.hidden;
    typeface type = e->look.type;
    e->font = type.bitmap ? type.bitmap
              : type.size ? font_get(resolver->fonts, type.weight, type.size)
                          : NULL;

    bool passes = (state && state->to_children) || (s ? s->to_children : inherited != NULL) ||
                  e->desc.kind == ELEMENT_SLIDER;
    EACH_CHILD(child, e) resolve(resolver, child, passes ? &c : NULL);
}

void style_resolver_run(element *root, font_library *fonts, bool focus_shown) {
    resolve(&(style_resolver){.fonts = fonts, .focus_shown = focus_shown}, root, NULL);
}
