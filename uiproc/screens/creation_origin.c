// The Heritage and Town pages: where the character comes from.
#include "common/rules/build_names.h"
#include "uiproc/screens/creation.h"

static const char *home_town(const creation_rules *rules, const dat_heritage *heritage) {
    dat_numbers homes = heritage->primary_start_areas;
    if (homes.count > 1) return "Varies";
    if (!homes.count || !creation_offers_town(rules, heritage, homes.items[0])) return "";
    return rules->chargen->start_areas.items[homes.items[0]].name;
}

typedef struct {
    text_span items[12];
    size_t count;
} passages;

static void add_paragraph(passages *text, const char *heading, const char *body) {
    if (!*body) return;
    if (text->count) text->items[text->count++] = (text_span){.text = "\n\n"};
    if (*heading) {
        text->items[text->count++] = (text_span){.text = heading, .accent = true};
        text->items[text->count++] = (text_span){.text = "\n"};
    }
    text->items[text->count++] = (text_span){.text = body};
}

// 0x00483210.
static void describe_heritage(const creation_view *v, element *page) {
    arena *memory = v->f->memory;
    heritage_text about = creation_heritage_description(&v->rules, v->draft, memory);
    passages text = {0};
    add_paragraph(&text, about.skills_heading, about.skills);
    add_paragraph(&text, about.bonus_heading, about.bonus);
    add_paragraph(&text, "", about.story);
    widget_set_spans(element_find(page, HERITAGE_TEXT), text.items, text.count);

    const dat_heritage *heritage = draft_heritage(&v->rules, v->draft);
    widget_set_text(element_find(page, HERITAGE_TITLE), creation_spaced_name(heritage->name, memory));
    show_counter(page, HERITAGE_ATTRIBUTE_CREDITS, heritage->attribute_credits);
    show_counter(page, HERITAGE_SKILL_CREDITS, heritage->skill_credits);
}

void run_heritage_page(const creation_view *v, element *page) {
    arena *memory = v->f->memory;
    build_names names = heritage_names(&v->rules, memory);
    creation_choice choice = {arena_take(memory, names.count, sizeof *choice.items),
                              .chosen = v->draft->appearance.heritage,
                              heritage_buttons,
                              HERITAGE_BUTTONS,
                              .first_value = 1,
                              element_find(page, HERITAGE_PICTURE)};
    EACH (const build_name, name, names) {
        const char *home = home_town(&v->rules, dat_heritage_find(v->rules.chargen, name->number));
        choice.items[choice.count++] = (creation_option){
            name->number, creation_spaced_name(name->label, memory), creation_spaced_name(home, memory)};
    }
    const creation_option *picked = run_choice(v->f, page, &choice);
    if (picked) send_command(v->f, command_of(set_heritage, .heritage = picked->value));

    describe_heritage(v, page);
    run_gender_button(v, element_find(page, HERITAGE_FEMALE), GENDER_FEMALE);
    run_gender_button(v, element_find(page, HERITAGE_MALE), GENDER_MALE);
    run_portrait(v, element_find(page, HERITAGE_VIEWPORT));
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

// 0x0047C360.
void run_town_page(const creation_view *v, element *page) {
    arena *memory = v->f->memory;
    build_names names = town_names(&v->rules, draft_heritage(&v->rules, v->draft), memory);
    creation_choice choice = {arena_take(memory, names.count, sizeof *choice.items),
                              .chosen = v->draft->start_area, town_buttons, TOWN_BUTTONS, .picture = page};
    EACH (const build_name, name, names)
        choice.items[choice.count++] = (creation_option){
            name->number, creation_spaced_name(name->label, memory), townsfolk(v, name->number)};
    const creation_option *picked = run_choice(v->f, page, &choice);
    if (picked) send_command(v->f, command_of(set_town, .start_area = picked->value));

    widget_set_text(element_find(page, TOWN_TITLE),
                    creation_spaced_name(draft_town_name(&v->rules, v->draft), memory));
    widget_set_text(element_find(page, TOWN_TEXT), creation_town_description(&v->rules, v->draft, memory));
}
