// The Profession page: templates, the six attributes, and what follows from them.
#include <stdlib.h>

#include "common/rules/build_names.h"
#include "uiproc/screens/creation.h"

enum { SLIDER_STEPS = 1000 };

// Names a profession's two highest attributes.
static const char *best_attributes_text(const dat_template *profession, arena *memory) {
    int32_t values[ATTRIBUTE_COUNT];
    creation_template_attributes(profession, values);
    attribute_slot best[2] = {STRENGTH, STRENGTH};
    for (int rank = 0; rank < 2; rank++) {
        for (attribute_slot i = STRENGTH; i <= SELF; i++)
            if (values[i] > values[best[rank]]) best[rank] = i;
        values[best[rank]] = 0;
    }
    return arena_format(memory, "%s and %s", creation_attribute_name(best[0]),
                        creation_attribute_name(best[1]));
}

// Offers the heritage's professions and describes the chosen one, as retail's UpdateProfession does.
static void run_templates(const creation_view *v, element *page) {
    arena *memory = v->f->memory;
    const dat_heritage *heritage = draft_heritage(&v->rules, v->draft);
    build_names names = build_names_of_templates(heritage, memory);
    creation_choice choice = {.items = arena_take(memory, names.count, sizeof *choice.items),
                              .count = names.count,
                              .chosen = v->draft->profession,
                              .buttons = profession_buttons,
                              .button_count = PROFESSION_BUTTONS,
                              .picture = frame_find(v->f, page, PROFESSION_PICTURE)};
    for (size_t i = 0; i < names.count; i++) {
        const build_name *name = &names.items[i];
        const char *note = name->number == PROFESSION_CUSTOM
                               ? "Custom: choose it all yourself"
                               : best_attributes_text(&heritage->templates.items[name->number], memory);
        choice.items[i] = (creation_option){name->number, name->label, note};
    }
    const creation_option *picked = creation_run_choice(v->f, page, &choice);
    if (picked) frame_send(v->f, command_of(set_profession, .profession = (int32_t)picked->value));
    widget_set_text(frame_find(v->f, page, PROFESSION_TEXT),
                    creation_profession_description(&v->rules, v->draft, memory));
}

// A typed number is sent on Enter, or when its field loses the focus.
static void run_typed_value(const creation_view *v, element *entry, attribute_slot attribute) {
    bool *typing = &v->screen->typing[attribute];
    widget_set_entry_rules(entry, (entry_rules){.accepts = widget_is_digit, .max_characters = 3});
    if (widget_edited(entry)) *typing = true;
    if (*typing && (widget_submitted(entry) || !widget_has_focus(entry))) {
        *typing = false;
        if (*widget_text(entry))
            frame_send(v->f, command_of(set_attribute, .attribute = attribute,
                                        .value = (int32_t)strtol(widget_text(entry), NULL, 10)));
    } else if (!*typing && (v->f->settled || !widget_has_focus(entry))) {
        widget_set_textf(entry, "%u", v->draft->attributes[attribute]);
    }
}

// Shows an attribute's lock, slider and number, and sends changes to them (0x00482890, 0x00482000).
static void run_attribute(const creation_view *v, element *row, attribute_slot attribute) {
    element *lock = frame_find(v->f, row, ATTRIBUTE_LOCK), *slider = frame_find(v->f, row, ATTRIBUTE_SLIDER);
    bool locked = draft_is_locked(v->draft, attribute);
    widget_set_text(frame_find(v->f, row, ATTRIBUTE_NAME), creation_attribute_name(attribute));
    widget_set_selected(lock, locked);
    widget_set_selected(slider, locked);
    if (v->f->features->icons) widget_set_icon(lock, locked ? ICON_LOCKED : ICON_UNLOCKED);
    if (widget_clicked(lock))
        frame_send(v->f, command_of(lock_attribute, .attribute = attribute, .locked = !locked));

    widget_set_step(slider, 1.0 / ATTRIBUTE_MAX);
    if (widget_slid(slider)) {
        long value = lround(widget_value(slider) * SLIDER_STEPS) / (SLIDER_STEPS / ATTRIBUTE_MAX);
        frame_send(v->f, command_of(set_attribute, .attribute = attribute, .value = (int32_t)value));
    } else if (v->f->settled || !widget_has_focus(slider)) {
        widget_set_value(slider, (double)v->draft->attributes[attribute] / ATTRIBUTE_MAX);
    }
    run_typed_value(v, frame_find(v->f, row, ATTRIBUTE_VALUE), attribute);
}

void creation_show_counter(frame *f, element *page, uint32_t id, int64_t value) {
    widget_set_textf(frame_find(f, frame_find(f, page, id), COUNTER_VALUE), "%lld", (long long)value);
}

void creation_run_profession_page(const creation_view *v, element *page) {
    run_templates(v, page);
    for (attribute_slot i = STRENGTH; i <= SELF; i++)
        run_attribute(v, frame_find(v->f, page, ATTRIBUTE_FIRST_ROW + i), i);

    element *credits = frame_find(v->f, page, PROFESSION_CREDITS);
    long long left = draft_attribute_credits(&v->rules, v->draft);
    widget_set_textf(frame_find(v->f, credits, PROFESSION_CREDITS_VALUE), "%lld", left);
    vitals derived = draft_vitals(v->draft);
    creation_show_counter(v->f, page, PROFESSION_HEALTH, derived.health);
    creation_show_counter(v->f, page, PROFESSION_STAMINA, derived.stamina);
    creation_show_counter(v->f, page, PROFESSION_MANA, derived.mana);
    creation_show_sheet(v->f, frame_find(v->f, page, PROFESSION_SKILLS),
                        draft_usable_skills(&v->rules, v->draft, v->f->memory));
}
