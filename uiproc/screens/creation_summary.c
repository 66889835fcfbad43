// The Summary page: the sheet, the name, and what Finish still wants.
#include "uiproc/screens/creation.h"

void show_sheet(element *list, character_sheet sheet, arena *memory) {
    uint8_t *templates = arena_take(memory, sheet.count, sizeof *templates);
    for (size_t i = 0; i < sheet.count; i++) templates[i] = sheet.items[i].kind;
    widget_set_rows(list, sheet.count, templates);
    EACH_ROW(row, list) {
        const sheet_line *line = &sheet.items[widget_row_index(row)];
        element *fact = element_find(row, SHEET_FACT_TEXT), *fact_value = element_find(row, CHOICE_VALUE);
        if (fact_value)
            widget_set_text(fact, line->label);
        else
            widget_set_textf(fact, "%s: %s", line->label, line->value);
        widget_set_text(fact_value, line->value);
        widget_set_text(element_find(row, SHEET_HEADING_TEXT), line->label);
        widget_set_text(element_find(row, SHEET_NUMBER_NAME), line->label);
        widget_set_text(element_find(row, SHEET_NUMBER_VALUE), line->value);
    }
}

// 0x0047BF40. The field keeps what was typed.
static void run_name(const creation_view *v, element *entry) {
    frame *f = v->f;
    element_edit(entry)->placeholder = creation_phrase_text(v->rules.data, SAY_NAME_PROMPT);
    widget_set_entry_rules(entry, (entry_rules){.accepts = name_allows, .max_characters = NAME_LIMIT});
    if (widget_edited(entry) || widget_overflowed(entry))
        send_command(
            f, command_of(set_name, .name = widget_text(entry), .overflowed = widget_overflowed(entry)));
    else if (f->settled || v->arrived)
        widget_set_text(entry, v->draft->name);
    if (widget_rejected(entry))
        notify(f, true, "A name takes A to Z, space, ' and -. ACE would misread accented letters.");
    if (widget_submitted(entry) && f->state->connection->pending == PENDING_NONE)
        send_command(f, command_of(finish, 0));

    // After a refusal too, so that another name can be typed at once.
    bool refused = *f->state->connection->error && f->state->dialog->kind == DIALOG_NONE;
    if (v->arrived || (refused && !v->own->refused)) widget_give_focus(entry);
    v->own->refused = refused;
}

static void show_check(element *line, bool done, uint32_t undone_tone, const char *text) {
    widget_set_icon(line, done ? ICON_CHECK : ICON_WARNING);
    widget_set_state(line, done ? TONE_GOOD : undone_tone);
    widget_set_text(line, text);
}

static const char *credits_text(const char *kind, long long left, arena *memory) {
    if (!left) return arena_format(memory, "All %s credits are spent", kind);
    return arena_format(memory, "%lld %s credit%s unspent", left, kind, left == 1 ? " is" : "s are");
}

static void show_checks(const creation_view *v, element *page) {
    arena *memory = v->f->memory;
    character_name name = name_finish(v->draft->name);
    const app_state *s = v->f->state;
    bool refused = *s->connection->error && strcmp(name.text, s->submission->name) == 0;
    const char *naming =
        arena_format(memory, refused ? "The server did not accept %s" : "Will be known as %s", name.text);
    show_check(element_find(page, SUMMARY_NAMED), *name.text && !refused, TONE_BAD,
               *name.text ? naming : "A name is needed");

    element *attributes = element_find(page, SUMMARY_ATTRIBUTES_SPENT),
            *skills = element_find(page, SUMMARY_SKILLS_SPENT);
    bool chooses = creation_offers_page(v->draft->appearance.heritage, PAGE_PROFESSION);
    widget_set_visible(attributes, chooses);
    widget_set_visible(skills, chooses);
    int64_t left = draft_unspent_credits(&v->rules, v->draft);
    show_check(attributes, !left, TONE_BAD, credits_text("attribute", left, memory));
    left = draft_skill_credits(&v->rules, v->draft);
    show_check(skills, !left, TONE_BUSY, credits_text("skill", left, memory));
}

void run_summary_page(const creation_view *v, element *page) {
    arena *memory = v->f->memory;
    show_sheet(element_find(page, SUMMARY_LIST), draft_sheet(&v->rules, v->draft, memory), memory);
    run_name(v, element_find(page, SUMMARY_NAME));
    show_checks(v, page);
    widget_set_text(element_find(page, SUMMARY_TEXT), creation_naming_advice(&v->rules, v->draft, memory));
    if (widget_clicked(element_find(page, SUMMARY_SAVE))) save_build(v);
    run_portrait(v, element_find(page, SUMMARY_VIEWPORT));
}
