// The Appearance page: gender, the two tabs and the nine spins (0x0047EF30, 0x0047E8F0).
#include "uiproc/screens/creation.h"

element *creation_find_spin(frame *f, element *page, appearance_spin spin) {
    if (creation_spin_is_garment(spin))
        return frame_find(f, frame_find(f, page, APPEARANCE_CLOTHES),
                          APPEARANCE_CLOTHES + 1 + spin - SPIN_HEADGEAR);
    return frame_find(f, frame_find(f, page, APPEARANCE_FACE), APPEARANCE_FACE + 1 + spin);
}

void creation_run_gender_button(const creation_view *v, element *button, uint32_t gender) {
    widget_set_enabled(button, dat_gender_find(draft_heritage(&v->rules, v->draft), gender));
    widget_set_selected(button, v->draft->appearance.gender == gender);
    if (widget_clicked(button)) frame_send(v->f, command_of(set_gender, .gender = gender));
}

// The Face or the Clothes tab. Choosing one selects its first spin and moves the camera (0x0047D4B0).
static void run_tab(const creation_view *v, element *tab, element *group, appearance_spin first) {
    bool current = creation_spin_is_garment(v->creation->spin) == creation_spin_is_garment(first);
    widget_set_visible(tab, draft_spin(&v->rules, v->draft, first).offered);
    widget_set_selected(tab, current);
    widget_set_visible(group, current);
    if (!widget_clicked(tab)) return;
    frame_send(v->f, command_of(select_spin, .spin = first));
    frame_send(v->f, command_of(zoom_figure, .out = creation_spin_is_garment(first)));
}

static const char *style_text(appearance_spin spin, const spin_row *row, arena *memory) {
    if (spin == SPIN_SKIN) return "Choose a shade";
    if (row->style == NO_STYLE) return "None";
    if (row->style_name && *row->style_name) return row->style_name;
    return row->steps ? arena_format(memory, "Style %d of %d", row->style + 1, row->styles)
                      : "Choose a colour";
}

static void run_spin(const creation_view *v, element *e, appearance_spin spin) {
    frame *f = v->f;
    spin_row row = draft_spin(&v->rules, v->draft, spin);
    element *back = frame_find(f, e, SPIN_BACK), *forward = frame_find(f, e, SPIN_FORWARD);
    element *name = f->features->detailed_rows ? frame_find(f, e, CHOICE_NAME) : e;
    widget_set_visible(e, row.offered);
    widget_set_selected(e, spin == v->creation->spin);
    widget_set_text(name, creation_spin_caption(&v->rules, v->draft->appearance.heritage, spin, f->memory));
    widget_set_text(frame_find(f, e, CHOICE_NOTE), style_text(spin, &row, f->memory));
    element *chip = frame_find(f, e, CHOICE_VALUE);
    if (chip)
        widget_set_fill(chip, creation_color_of(draft_shade_swatch(&v->rules, v->draft, spin, row.shade)));
    widget_set_enabled(back, row.steps);
    widget_set_enabled(forward, row.steps);

    bool takes_keys = row.steps && widget_has_focus(e);
    bool backwards = widget_clicked(back) || (takes_keys && frame_take_key(f, KEY_LEFT, 0));
    if (backwards || widget_clicked(forward) || (takes_keys && frame_take_key(f, KEY_RIGHT, 0)))
        frame_send(f, command_of(step_spin, .spin = spin, .back = backwards));
    else if (widget_clicked(e))
        frame_send(f, command_of(select_spin, .spin = spin));
}

// Where rows have fixed positions, as in retail, the Skin row moves up when the Nose row is hidden.
static void close_gap(const creation_view *v, element *page) {
    float *y = &element_edit(creation_find_spin(v->f, page, SPIN_SKIN))->frame.y;
    if (!v->screen->skin_spin_y) v->screen->skin_spin_y = *y;
    bool has_nose = draft_spin(&v->rules, v->draft, SPIN_NOSE).offered;
    *y = has_nose ? v->screen->skin_spin_y : element_edit(creation_find_spin(v->f, page, SPIN_NOSE))->frame.y;
}

void creation_run_appearance_page(const creation_view *v, element *page) {
    creation_run_gender_button(v, frame_find(v->f, page, APPEARANCE_FEMALE), GENDER_FEMALE);
    creation_run_gender_button(v, frame_find(v->f, page, APPEARANCE_MALE), GENDER_MALE);
    widget_set_visible(frame_find(v->f, page, APPEARANCE_TABS),
                       creation_wears_clothes(v->draft->appearance.heritage));
    run_tab(v, frame_find(v->f, page, APPEARANCE_FACE_TAB), frame_find(v->f, page, APPEARANCE_FACE),
            SPIN_HAIR);
    run_tab(v, frame_find(v->f, page, APPEARANCE_CLOTHES_TAB), frame_find(v->f, page, APPEARANCE_CLOTHES),
            SPIN_HEADGEAR);
    for (appearance_spin spin = SPIN_HAIR; spin <= SPIN_FOOTWEAR; spin++)
        if (creation_spin_is_garment(spin) == creation_spin_is_garment(v->creation->spin))
            run_spin(v, creation_find_spin(v->f, page, spin), spin);
    close_gap(v, page);
    creation_run_color_wheel(v, page);
    creation_run_camera(v, page);
}
