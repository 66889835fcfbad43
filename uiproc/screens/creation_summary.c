// The Summary page: the sheet, the name, and what is missing before Finish.
#include "common/rules/plan_review.h"
#include "uiproc/screens/creation.h"

static void show_sheet_line(frame *f, element *row, const sheet_line *line) {
    switch (line->kind) {
    case SHEET_HEADING: widget_set_text(frame_find(f, row, SHEET_HEADING_TEXT), line->label); break;
    case SHEET_NUMBER:
        widget_set_text(frame_find(f, row, SHEET_NUMBER_NAME), line->label);
        widget_set_text(frame_find(f, row, SHEET_NUMBER_VALUE), line->value);
        break;
    case SHEET_FACT:
        if (f->features->detailed_rows) {
            widget_set_text(frame_find(f, row, SHEET_FACT_TEXT), line->label);
            widget_set_text(frame_find(f, row, CHOICE_VALUE), line->value);
        } else {
            widget_set_textf(frame_find(f, row, SHEET_FACT_TEXT), "%s: %s", line->label, line->value);
        }
        break;
    }
}

void creation_show_sheet(frame *f, element *list, character_sheet sheet) {
    uint8_t *templates = arena_take(f->memory, sheet.count, sizeof *templates);
    for (size_t i = 0; i < sheet.count; i++) templates[i] = sheet.items[i].kind;
    widget_set_rows(list, sheet.count, templates);
    EACH_ROW(row, list) show_sheet_line(f, row, &sheet.items[widget_row_index(row)]);
}

// Filters the name as it is typed (0x0047BF40). The field shows it as typed, not as it will be capitalised.
static void run_name(const creation_view *v, element *entry) {
    frame *f = v->f;
    element_edit(entry)->placeholder = creation_phrase_text(v->rules.data, PHRASE_NAME_PROMPT);
    widget_set_entry_rules(entry, (entry_rules){.accepts = name_allows, .max_characters = NAME_LIMIT});
    if (widget_edited(entry) || widget_overflowed(entry))
        frame_send(f,
                   command_of(set_name, .name = widget_text(entry), .overflowed = widget_overflowed(entry)));
    else if (f->settled || v->page_opened)
        widget_set_text(entry, v->draft->name);
    if (widget_rejected(entry))
        frame_notify(f, true, "A name takes A to Z, space, ' and -. ACE would misread accented letters.");
    if (widget_submitted(entry) && f->state->connection->pending == PENDING_NONE)
        frame_send(f, command_of(finish, 0));

    // The field takes the focus again after a refused or missing name, so that one can be typed at once.
    bool lacks_name = *f->state->connection->error || !*v->draft->name;
    bool awaits_name = lacks_name && f->state->dialog->kind == DIALOG_NONE;
    if (v->page_opened || (awaits_name && !v->screen->awaits_name)) widget_give_focus(entry);
    v->screen->awaits_name = awaits_name;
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
    show_check(frame_find(v->f, page, SUMMARY_NAMED), *name.text && !refused, TONE_BAD,
               *name.text ? naming : "A name is needed");

    element *attributes = frame_find(v->f, page, SUMMARY_ATTRIBUTES_SPENT),
            *skills = frame_find(v->f, page, SUMMARY_SKILLS_SPENT);
    bool spends_credits = creation_offers_page(v->draft->appearance.heritage, PAGE_PROFESSION);
    widget_set_visible(attributes, spends_credits);
    widget_set_visible(skills, spends_credits);
    int64_t left = draft_unspent_credits(&v->rules, v->draft);
    show_check(attributes, !left, TONE_BAD, credits_text("attribute", left, memory));
    left = draft_skill_credits(&v->rules, v->draft);
    show_check(skills, !left, TONE_BUSY, credits_text("skill", left, memory));
}

static void show_plan_check(const creation_view *v, element *line) {
    plan_review review = plan_review_of(&v->rules, v->draft, v->f->memory);
    const char *text = arena_format(v->f->memory, "Planned to level %u", plan_last_level(&v->draft->plan));
    if (review.warnings.count) text = review.impossible ? review.impossible : review.warnings.items[0];
    widget_set_visible(line, review.stages.count);
    show_check(line, !review.warnings.count, review.impossible ? TONE_BAD : TONE_BUSY, text);
}

void creation_run_summary_page(const creation_view *v, element *page) {
    arena *memory = v->f->memory;
    creation_show_sheet(v->f, frame_find(v->f, page, SUMMARY_LIST), draft_sheet(&v->rules, v->draft, memory));
    run_name(v, frame_find(v->f, page, SUMMARY_NAME));
    show_checks(v, page);
    show_plan_check(v, frame_find(v->f, page, SUMMARY_PLAN));
    widget_set_text(frame_find(v->f, page, SUMMARY_TEXT),
                    creation_naming_advice(&v->rules, v->draft, memory));
    if (widget_clicked(frame_find(v->f, page, SUMMARY_SAVE))) frame_send(v->f, command_of(save_build, 0));
    creation_run_portrait(v, frame_find(v->f, page, SUMMARY_VIEWPORT));
}
