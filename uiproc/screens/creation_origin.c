// The Heritage and Town pages: where the character comes from.
#include "common/base/vector.h"
#include "common/rules/build_names.h"
#include "uiproc/screens/creation.h"

static const char *home_town(const creation_rules *rules, const dat_heritage *heritage) {
    dat_numbers homes = heritage->primary_start_areas;
    if (homes.count > 1) return "Varies";
    if (!homes.count || !creation_offers_town(rules, heritage, homes.items[0])) return "";
    return rules->chargen->start_areas.items[homes.items[0]].name;
}

typedef VECTOR(text_span) span_list;

static void add_paragraph(span_list *text, const char *heading, const char *body) {
    if (!*body) return;
    if (text->count) vector_push(text, (text_span){.text = "\n\n"});
    if (*heading) {
        vector_push(text, (text_span){.text = heading, .accent = true});
        vector_push(text, (text_span){.text = "\n"});
    }
    vector_push(text, (text_span){.text = body});
}

// Shows the heritage's starting skills, its bonus and its story (0x00483210).
static void describe_heritage(const creation_view *v, element *page) {
    arena *memory = v->f->memory;
    heritage_text about = creation_heritage_description(&v->rules, v->draft, memory);
    span_list text = {0};
    add_paragraph(&text, about.skills_heading, about.skills);
    add_paragraph(&text, about.bonus_heading, about.bonus);
    add_paragraph(&text, "", about.story);
    widget_set_spans(frame_find(v->f, page, HERITAGE_TEXT), text.items, text.count);
    vector_free(&text);

    const dat_heritage *heritage = draft_heritage(&v->rules, v->draft);
    widget_set_text(frame_find(v->f, page, HERITAGE_TITLE), creation_spaced_name(heritage->name, memory));
    creation_show_counter(v->f, page, HERITAGE_ATTRIBUTE_CREDITS, heritage->attribute_credits);
    creation_show_counter(v->f, page, HERITAGE_SKILL_CREDITS, heritage->skill_credits);
}

void creation_run_heritage_page(const creation_view *v, element *page) {
    arena *memory = v->f->memory;
    build_names names = build_names_of_heritages(&v->rules, memory);
    creation_choice choice = {.items = arena_take(memory, names.count, sizeof *choice.items),
                              .count = names.count,
                              .chosen = v->draft->appearance.heritage,
                              .buttons = heritage_buttons,
                              .button_count = HERITAGE_BUTTONS,
                              .first_value = 1,
                              .picture = frame_find(v->f, page, HERITAGE_PICTURE)};
    for (size_t i = 0; i < names.count; i++) {
        const build_name *name = &names.items[i];
        const char *home = home_town(&v->rules, dat_heritage_find(v->rules.chargen, name->number));
        choice.items[i] = (creation_option){name->number, creation_spaced_name(name->label, memory),
                                            creation_spaced_name(home, memory)};
    }
    const creation_option *picked = creation_run_choice(v->f, page, &choice);
    if (picked) frame_send(v->f, command_of(set_heritage, .heritage = picked->value));

    describe_heritage(v, page);
    creation_run_gender_button(v, frame_find(v->f, page, HERITAGE_FEMALE), GENDER_FEMALE);
    creation_run_gender_button(v, frame_find(v->f, page, HERITAGE_MALE), GENDER_MALE);
    creation_run_portrait(v, frame_find(v->f, page, HERITAGE_VIEWPORT));
}

// Which heritages have this town as their home.
static const char *town_note(const creation_view *v, uint32_t area) {
    const char *first = NULL;
    int others = 0;
    EACH (const dat_heritage, heritage, v->rules.chargen->heritages)
        EACH (const uint32_t, home, heritage->primary_start_areas) {
            if (*home != area) continue;
            if (first)
                others++;
            else
                first = heritage->name;
        }
    if (!first) return "Open to all";
    if (!others) return arena_format(v->f->memory, "Home of the %s", first);
    return arena_format(v->f->memory, "Home of the %s and %d more", first, others);
}

// Offers the towns that the heritage may start in, and describes the chosen one (0x0047C360).
void creation_run_town_page(const creation_view *v, element *page) {
    arena *memory = v->f->memory;
    build_names names = build_names_of_towns(&v->rules, draft_heritage(&v->rules, v->draft), memory);
    creation_choice choice = {.items = arena_take(memory, names.count, sizeof *choice.items),
                              .count = names.count,
                              .chosen = v->draft->start_area,
                              .buttons = town_buttons,
                              .button_count = TOWN_BUTTONS,
                              .picture = page};
    for (size_t i = 0; i < names.count; i++) {
        const build_name *name = &names.items[i];
        choice.items[i] = (creation_option){name->number, creation_spaced_name(name->label, memory),
                                            town_note(v, name->number)};
    }
    const creation_option *picked = creation_run_choice(v->f, page, &choice);
    const creation_option *on_map = creation_run_town_map(v, page, &choice);
    if (on_map) picked = on_map;
    if (picked) frame_send(v->f, command_of(set_town, .start_area = picked->value));

    widget_set_text(frame_find(v->f, page, TOWN_TITLE),
                    creation_spaced_name(draft_town_name(&v->rules, v->draft), memory));
    widget_set_text(frame_find(v->f, page, TOWN_TEXT),
                    creation_town_description(&v->rules, v->draft, memory));
}
