// The Heritage and Town pages: where the character comes from.
#include "common/rules/build_names.h"
#include "uiproc/screens/creation.h"

// Empty unless the heritage has exactly one.
static const char *home_town(const creation_rules *rules, const dat_heritage *heritage) {
    dat_numbers homes = heritage->primary_start_areas;
    if (homes.count != 1 || !town_is_offered(rules, heritage, homes.items[0])) return "";
    return rules->chargen->start_areas.items[homes.items[0]].name;
}

typedef struct {
    passage items[12];
    size_t count;
} passages;

static void add_paragraph(passages *text, const char *heading, const char *body) {
    if (!*body) return;
    if (text->count) text->items[text->count++] = (passage){.text = "\n\n"};
    if (*heading) {
        text->items[text->count++] = (passage){.text = heading, .accent = true};
        text->items[text->count++] = (passage){.text = "\n"};
    }
    text->items[text->count++] = (passage){.text = body};
}

// 0x00483210.
static void describe_heritage(const creation_view *v, element *page) {
    arena *memory = v->f->memory;
    heritage_text about = heritage_description(&v->rules, v->draft, memory);
    passages text = {0};
    add_paragraph(&text, about.skills_heading, about.skills);
    add_paragraph(&text, about.bonus_heading, about.bonus);
    add_paragraph(&text, "", about.story);
    set_passages(find(page, HERITAGE_TEXT), text.items, text.count);

    const dat_heritage *heritage = draft_heritage(&v->rules, v->draft);
    set_text(find(page, HERITAGE_TITLE), spaced_name(heritage->name, memory));
    show_counter(page, HERITAGE_ATTRIBUTE_CREDITS, heritage->attribute_credits);
    show_counter(page, HERITAGE_SKILL_CREDITS, heritage->skill_credits);
}

void run_heritage_page(const creation_view *v, element *page) {
    build_names names = heritage_names(&v->rules, v->f->memory);
    for (uint32_t id = 1; id <= HERITAGE_BUTTONS; id++) {
        element *button = find(page, heritage_buttons[id - 1].button);
        const dat_heritage *heritage = dat_heritage_find(v->rules.chargen, id);
        set_visible(button, heritage);
        if (!heritage) continue;
        bool chosen = id == v->draft->appearance.heritage;
        set_selected(button, chosen);
        set_text(find(button, CHOICE_NAME), spaced_name(names_label(names, id), v->f->memory));
        set_text(find(button, CHOICE_NOTE), spaced_name(home_town(&v->rules, heritage), v->f->memory));
        if (chosen) set_state(find(page, HERITAGE_PICTURE), heritage_buttons[id - 1].state);
        if (clicked(button)) send_command(v->f, command_of(set_heritage, .heritage = id));
    }
    describe_heritage(v, page);
    run_gender_button(v, find(page, HERITAGE_FEMALE), GENDER_FEMALE);
    run_gender_button(v, find(page, HERITAGE_MALE), GENDER_MALE);
    run_portrait(v, find(page, HERITAGE_VIEWPORT));
}

static const char *townsfolk(const creation_view *v, uint32_t area) {
    const char *first = NULL;
    int others = -1;
    EACH (const dat_heritage, heritage, v->rules.chargen->heritages)
        EACH (const uint32_t, home, heritage->primary_start_areas)
            if (*home == area && ++others == 0) first = heritage->name;
    if (!first) return "Open to all";
    if (!others) return arena_format(v->f->memory, "Home of the %s", first);
    return arena_format(v->f->memory, "Home of the %s and %d more", first, others);
}

static void run_town_button(const creation_view *v, element *button, uint32_t area) {
    bool offered = town_is_offered(&v->rules, draft_heritage(&v->rules, v->draft), area);
    set_visible(button, offered);
    if (!offered) return;
    set_selected(button, area == v->draft->start_area);
    set_text(find(button, CHOICE_NAME), v->rules.chargen->start_areas.items[area].name);
    set_text(find(button, CHOICE_NOTE), townsfolk(v, area));
    if (clicked(button)) send_command(v->f, command_of(set_town, .start_area = area));
}

// 0x0047C360.
void run_town_page(const creation_view *v, element *page) {
    for (uint32_t area = 0; area < TOWN_BUTTONS; area++) {
        run_town_button(v, find(find(page, TOWN_MAP), town_buttons[area].button), area);
        run_town_button(v, find(find(page, TOWN_LIST), town_buttons[area].button), area);
        if (area == v->draft->start_area) set_state(page, town_buttons[area].state);
    }
    set_text(find(page, TOWN_TITLE), draft_town_name(&v->rules, v->draft));
    set_text(find(page, TOWN_TEXT), town_description(&v->rules, v->draft, v->f->memory));
}
