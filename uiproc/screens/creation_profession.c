// The Profession page: templates, the six attributes, and what follows from them.
#include <stdlib.h>

#include "common/rules/build_names.h"
#include "uiproc/screens/creation.h"

enum { SLIDER_STEPS = 1000 };

// gmCGProfessionPage::UpdateProfession.
static void run_templates(const creation_view *v, element *page) {
    build_names names = template_names(draft_heritage(&v->rules, v->draft), v->f->memory);
    for (int32_t i = 0; i < PROFESSION_BUTTONS; i++) {
        element *button = find(page, profession_buttons[i].button);
        set_visible(button, (size_t)i < names.count);
        set_selected(button, i == v->draft->profession);
        set_text(find(button, CHOICE_NAME), names_label(names, i));
        if (i == v->draft->profession) set_state(find(page, PROFESSION_PICTURE), profession_buttons[i].state);
        if (clicked(button)) send_command(v->f, command_of(set_profession, .profession = i));
    }
    set_text(find(page, PROFESSION_TEXT), profession_description(&v->rules, v->draft, v->f->memory));
}

static bool is_digit(uint32_t c) { return c >= '0' && c <= '9'; }

// A typed number counts when its field is left.
static void run_typed_value(const creation_view *v, element *entry, attribute_slot attribute) {
    bool *typing = &v->own->typing[attribute];
    set_entry_rules(entry, (entry_rules){.accepts = is_digit, .max_characters = 3});
    if (edited(entry)) *typing = true;
    if (*typing && (submitted(entry) || !has_focus(entry))) {
        *typing = false;
        if (*text_of(entry))
            send_command(v->f, command_of(set_attribute, .attribute = attribute,
                                          .value = (int32_t)strtol(text_of(entry), NULL, 10)));
    } else if (!*typing && (v->f->settled || !has_focus(entry))) {
        set_textf(entry, "%u", v->draft->attributes[attribute]);
    }
}

// 0x00482890 and 0x00482000.
static void run_attribute(const creation_view *v, element *row, attribute_slot attribute) {
    element *lock = find(row, ATTRIBUTE_LOCK), *slider = find(row, ATTRIBUTE_SLIDER);
    bool locked = draft_is_locked(v->draft, attribute);
    set_text(find(row, ATTRIBUTE_NAME), attribute_name(attribute));
    set_selected(lock, locked);
    if (find(row, CHOICE_NOTE)) set_icon(lock, locked ? ICON_LOCKED : ICON_UNLOCKED);
    if (clicked(lock))
        send_command(v->f, command_of(lock_attribute, .attribute = attribute, .locked = !locked));

    set_step(slider, 1.0 / ATTRIBUTE_MAX);
    if (slid(slider)) {
        long value = lround(value_of(slider) * SLIDER_STEPS) / (SLIDER_STEPS / ATTRIBUTE_MAX);
        send_command(v->f, command_of(set_attribute, .attribute = attribute, .value = (int32_t)value));
    } else if (v->f->settled || !has_focus(slider)) {
        set_value(slider, (double)v->draft->attributes[attribute] / ATTRIBUTE_MAX);
    }
    run_typed_value(v, find(row, ATTRIBUTE_VALUE), attribute);
}

static void show_counter(element *page, uint32_t id, uint32_t value) {
    set_textf(find(find(page, id), COUNTER_VALUE), "%u", value);
}

// The sheet's specialised and trained skills, whose values follow the sliders.
static void show_chosen_skills(const creation_view *v, element *list) {
    if (!list) return;
    character_sheet sheet = draft_training_sheet(&v->rules, v->draft, v->f->memory);
    show_sheet(list, sheet, v->f->memory);
}

void run_profession_page(const creation_view *v, element *page) {
    run_templates(v, page);
    for (attribute_slot i = STRENGTH; i <= SELF; i++)
        run_attribute(v, find(page, ATTRIBUTE_FIRST_ROW + i), i);

    element *credits = find(page, PROFESSION_CREDITS);
    long long left = draft_attribute_credits(&v->rules, v->draft);
    set_textf(find(credits, PROFESSION_CREDITS_VALUE), "%lld", left);
    vitals derived = draft_vitals(v->draft);
    show_counter(page, PROFESSION_HEALTH, derived.health);
    show_counter(page, PROFESSION_STAMINA, derived.stamina);
    show_counter(page, PROFESSION_MANA, derived.mana);
    show_chosen_skills(v, find(page, PROFESSION_SKILLS));
}
