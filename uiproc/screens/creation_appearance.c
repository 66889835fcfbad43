// The Appearance page: gender, the two tabs and the nine spins (0x0047EF30, 0x0047E8F0).
#include "uiproc/screens/creation.h"

element *spin_element(element *page, appearance_spin spin) {
    if (creation_spin_is_garment(spin))
        return element_find(element_find(page, APPEARANCE_CLOTHES),
                            APPEARANCE_CLOTHES + 1 + spin - SPIN_HEADGEAR);
    return element_find(element_find(page, APPEARANCE_FACE), APPEARANCE_FACE + 1 + spin);
}

void run_gender_button(const creation_view *v, element *button, uint32_t gender) {
    widget_set_enabled(button, dat_gender_find(draft_heritage(&v->rules, v->draft), gender));
    widget_set_selected(button, v->draft->appearance.gender == gender);
    if (widget_clicked(button)) send_command(v->f, command_of(set_gender, .gender = gender));
}

// 0x0047D4B0.
static void run_tab(const creation_view *v, element *tab, element *group, appearance_spin first) {
    bool current = creation_spin_is_garment(v->creation->spin) == creation_spin_is_garment(first);
    widget_set_visible(tab, draft_spin(&v->rules, v->draft, first).offered);
    widget_set_selected(tab, current);
    widget_set_visible(group, current);
    if (!widget_clicked(tab)) return;
    send_command(v->f, command_of(select_spin, .spin = first));
    send_command(v->f, command_of(zoom_figure, .out = creation_spin_is_garment(first)));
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
    element *back = element_find(e, SPIN_BACK), *forward = element_find(e, SPIN_FORWARD),
            *name = element_find(e, CHOICE_NAME);
    widget_set_visible(e, row.offered);
    widget_set_selected(e, spin == v->creation->spin);
    widget_set_text(name ? name : e,
                    creation_spin_caption(&v->rules, v->draft->appearance.heritage, spin, f->memory));
    widget_set_text(element_find(e, CHOICE_NOTE), style_text(spin, &row, f->memory));
    element *chip = element_find(e, CHOICE_VALUE);
    if (chip) widget_set_fill(chip, color_of_argb(draft_shade_swatch(&v->rules, v->draft, spin, row.shade)));
    widget_set_enabled(back, row.steps);
    widget_set_enabled(forward, row.steps);

    bool keys = row.steps && widget_has_focus(e);
    bool backwards = widget_clicked(back) || (keys && took_key(f, KEY_LEFT, 0));
    if (backwards || widget_clicked(forward) || (keys && took_key(f, KEY_RIGHT, 0)))
        send_command(f, command_of(step_spin, .spin = spin, .back = backwards));
    else if (widget_clicked(e))
        send_command(f, command_of(select_spin, .spin = spin));
}

// In a layout of fixed places, Skin takes Nose's when that is hidden.
static void close_gap(const creation_view *v, element *page) {
    float *y = &element_edit(spin_element(page, SPIN_SKIN))->frame.y;
    if (!v->own->skin_spin_y) v->own->skin_spin_y = *y;
    bool has_nose = draft_spin(&v->rules, v->draft, SPIN_NOSE).offered;
    *y = has_nose ? v->own->skin_spin_y : element_edit(spin_element(page, SPIN_NOSE))->frame.y;
}

void run_appearance_page(const creation_view *v, element *page) {
    run_gender_button(v, element_find(page, APPEARANCE_FEMALE), GENDER_FEMALE);
    run_gender_button(v, element_find(page, APPEARANCE_MALE), GENDER_MALE);
    widget_set_visible(element_find(page, APPEARANCE_TABS),
                       creation_wears_clothes(v->draft->appearance.heritage));
    run_tab(v, element_find(page, APPEARANCE_FACE_TAB), element_find(page, APPEARANCE_FACE), SPIN_HAIR);
    run_tab(v, element_find(page, APPEARANCE_CLOTHES_TAB), element_find(page, APPEARANCE_CLOTHES),
            SPIN_HEADGEAR);
    for (appearance_spin spin = SPIN_HAIR; spin <= SPIN_FOOTWEAR; spin++)
        if (creation_spin_is_garment(spin) == creation_spin_is_garment(v->creation->spin))
            run_spin(v, spin_element(page, spin), spin);
    close_gap(v, page);
    run_color_wheel(v, page);
    run_camera(v, page);
}
