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

// The game's texts carry line breaks of their own at either end.
static const char *trimmed(const char *text, arena *memory) {
    text += strspn(text, "\n");
    size_t length = strlen(text);
    while (length && text[length - 1] == '\n') length--;
    return arena_text(memory, text, length);
}

// 0x00483210.
static void describe_heritage(const creation_view *v, element *page) {
    arena *memory = v->f->memory;
    heritage_text about = heritage_description(&v->rules, v->draft, memory);
    passages text = {0};
    add_paragraph(&text, trimmed(about.skills_heading, memory), trimmed(about.skills, memory));
    add_paragraph(&text, trimmed(about.bonus_heading, memory), trimmed(about.bonus, memory));
    add_paragraph(&text, "", trimmed(about.story, memory));
    set_passages(find(page, HERITAGE_TEXT), text.items, text.count);

    const dat_heritage *heritage = draft_heritage(&v->rules, v->draft);
    set_text(find(page, HERITAGE_TITLE), heritage->name);
    set_textf(find(page, HERITAGE_NOTE), "%u attribute credits  ·  %u skill credits",
              heritage->attribute_credits, heritage->skill_credits);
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
        set_text(find(button, CHOICE_NAME), names_label(names, id));
        set_text(find(button, CHOICE_NOTE), home_town(&v->rules, heritage));
        if (chosen) set_state(find(page, HERITAGE_PICTURE), heritage_buttons[id - 1].state);
        if (clicked(button)) send_command(v->f, command_of(set_heritage, .heritage = id));
    }
    describe_heritage(v, page);
    run_portrait(v, find(page, HERITAGE_VIEWPORT));
}

// 0x0047C360.
void run_town_page(const creation_view *v, element *page) {
    const dat_heritage *heritage = draft_heritage(&v->rules, v->draft);
    element *map = find(page, TOWN_MAP);
    for (uint32_t area = 0; area < TOWN_BUTTONS; area++) {
        element *button = find(map, town_buttons[area].button);
        bool offered = town_is_offered(&v->rules, heritage, area), chosen = area == v->draft->start_area;
        set_visible(button, offered);
        if (!offered) continue;
        set_selected(button, chosen);
        set_text(find(button, CHOICE_NAME), v->rules.chargen->start_areas.items[area].name);
        if (chosen) set_state(page, town_buttons[area].state);
        if (clicked(button)) send_command(v->f, command_of(set_town, .start_area = area));
    }
    const char *town = draft_town_name(&v->rules, v->draft), *home = home_town(&v->rules, heritage);
    set_text(find(page, TOWN_TITLE), town);
    set_text(find(page, TOWN_TEXT), town_description(&v->rules, v->draft, v->f->memory));
    element *note = find(page, TOWN_NOTE);
    set_visible(note, *home);
    if (strcmp(town, home) == 0)
        set_textf(note, "The %s home town", heritage->name);
    else
        set_textf(note, "The %s home town is %s", heritage->name, home);
}
