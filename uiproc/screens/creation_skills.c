// The Skills page: one list in four groups, and the selected skill's description.
#include "uiproc/screens/controller/present.h"
#include "uiproc/screens/creation.h"

enum { HEADING_TEMPLATE, SKILL_TEMPLATE };

typedef struct {
    uint8_t templates[SKILL_GROUPS + SKILL_SLOTS];
    uint8_t subjects[SKILL_GROUPS + SKILL_SLOTS]; // a heading's group, or a position in `skills`
    size_t count, selected;
    skill_rows skills;
    const dat_skill *described; // the selected skill if it is listed, or else the first; or NULL
} skill_lines;

static void add_line(skill_lines *lines, uint8_t template, size_t subject) {
    lines->templates[lines->count] = template;
    lines->subjects[lines->count] = (uint8_t)subject;
    lines->count++;
}

// Lists the skills under their groups' headings (0x004817E0). A search leaves out the groups in which it
// finds nothing.
static skill_lines list_skills(const creation_view *v, const char *search) {
    skill_lines lines = {.selected = NO_ROW, .skills = draft_skills(&v->rules, v->draft, search)};
    const skill_row *skills = lines.skills.items;
    lines.described = skills[0].entry;
    for (size_t i = 0; i < lines.skills.count; i++)
        if (skills[i].entry->id == v->creation->skill) lines.described = skills[i].entry;
    size_t at = 0;
    for (skill_group group = 0; group < SKILL_GROUPS; group++) {
        if (!*search || (at < lines.skills.count && skills[at].group == group))
            add_line(&lines, HEADING_TEMPLATE, group);
        for (; at < lines.skills.count && skills[at].group == group; at++) {
            if (skills[at].entry == lines.described) lines.selected = lines.count;
            add_line(&lines, SKILL_TEMPLATE, at);
        }
    }
    return lines;
}

static void change_skill(frame *f, const skill_row *skill, bool raise, bool lower) {
    if (raise && skill->can_raise)
        frame_send(f, command_of(set_skill, .id = skill->entry->id, .level = skill->level + 1));
    if (lower && skill->can_lower)
        frame_send(f, command_of(set_skill, .id = skill->entry->id, .level = skill->level - 1));
}

// Shows a skill's value, costs and buttons (0x00480600). A detailed row leaves out the cost of a step that
// does not exist.
static void run_skill_row(frame *f, element *row, const skill_row *skill) {
    element *raise = frame_find(f, row, SKILL_RAISE), *lower = frame_find(f, row, SKILL_LOWER);
    bool detailed = f->features->detailed_rows;
    widget_set_text(frame_find(f, row, SKILL_NAME), skill->entry->name);
    widget_set_text(frame_find(f, row, CHOICE_NOTE),
                    creation_skill_formula_text(&skill->entry->formula).text);
    widget_set_textf(frame_find(f, row, SKILL_VALUE), "%u", skill->value);
    bool hide_cost = skill->raise_cost >= SKILL_COST_NEVER || (detailed && skill->level == SKILL_SPECIALIZED);
    widget_set_text(frame_find(f, row, SKILL_RAISE_COST),
                    hide_cost ? "" : arena_format(f->memory, "%lld", (long long)skill->raise_cost));
    bool hide_refund = detailed && !skill->can_lower;
    widget_set_text(frame_find(f, row, SKILL_REFUND),
                    hide_refund ? "" : arena_format(f->memory, "%lld", (long long)skill->refund));
    // The row will hold another skill once this one has moved, so the focus stays with the list.
    element_edit(raise)->skips_focus = true;
    element_edit(lower)->skips_focus = true;
    widget_set_enabled(raise, skill->can_raise);
    widget_set_enabled(lower, skill->can_lower);
    change_skill(f, skill, widget_clicked(raise), widget_clicked(lower));
}

static void run_list(const creation_view *v, element *list, const skill_lines *lines) {
    widget_set_heading_template(list, HEADING_TEMPLATE);
    widget_set_rows(list, lines->count, lines->templates);
    widget_set_selected_row(list, lines->selected);
    size_t picked;
    if (widget_picked_row(list, &picked) && lines->templates[picked] == SKILL_TEMPLATE)
        frame_send(v->f,
                   command_of(select_skill, .id = lines->skills.items[lines->subjects[picked]].entry->id));

    EACH_ROW(row, list) {
        size_t subject = lines->subjects[widget_row_index(row)];
        if (lines->templates[widget_row_index(row)] == SKILL_TEMPLATE) {
            run_skill_row(v->f, row, &lines->skills.items[subject]);
            continue;
        }
        element *heading = frame_find(v->f, row, SKILL_HEADING);
        widget_set_text(heading, creation_skill_group_title(v->rules.data, subject));
        widget_set_tooltip(heading, creation_skill_group_tooltip(v->rules.data, subject));
    }
}

static void run_search(const creation_view *v, element *entry) {
    if (frame_take_key(v->f, 'F', MODIFIER_CONTROL)) widget_give_focus(entry);
    widget_set_entry_rules(entry, (entry_rules){.max_characters = SKILL_SEARCH_LIMIT});
    if (widget_edited(entry))
        frame_send(v->f, command_of(search_skills, .text = widget_text(entry)));
    else if (*v->creation->search && frame_take_key(v->f, KEY_ESCAPE, 0))
        frame_send(v->f, command_of(search_skills, 0));
    else if (v->f->settled)
        widget_set_text(entry, v->creation->search);
}

// A button that sets the skill to a level, and shows its value and total cost there.
static void run_level_button(const creation_view *v, element *button, const dat_skill *skill,
                             skill_level level) {
    const dat_heritage *heritage = draft_heritage(&v->rules, v->draft);
    creation_draft tried = *v->draft;
    bool allowed = draft_set_skill(&v->rules, &tried, skill->id, level, NULL);
    widget_set_enabled(button, allowed);
    widget_set_selected(button, v->draft->skills[skill->id] == level);
    tried.skills[skill->id] = level;
    long long cost = creation_skill_cost(heritage, skill, level);
    bool exists = level >= creation_skill_free_level(heritage, skill) && cost < SKILL_COST_NEVER;
    widget_set_text(frame_find(v->f, button, CHOICE_VALUE),
                    exists ? arena_format(v->f->memory, "%u", draft_skill(&v->rules, &tried, skill).value)
                           : "–");
    widget_set_text(frame_find(v->f, button, CHOICE_NOTE), !exists ? "Not possible"
                                                           : cost
                                                               ? present_count(v->f, (size_t)cost, "credit")
                                                               : "Free");
    if (widget_clicked(button)) frame_send(v->f, command_of(set_skill, .id = skill->id, .level = level));
}

// Describes the selected skill (0x00481250), and lets the level buttons and the arrow keys change it.
static void run_selected_skill(const creation_view *v, element *page, const dat_skill *entry,
                               bool takes_keys) {
    element *title = frame_find(v->f, page, SKILLS_TITLE), *text = frame_find(v->f, page, SKILLS_TEXT);
    element *levels = frame_find(v->f, page, SKILLS_LEVELS);
    widget_set_visible(levels, entry);
    if (!entry) {
        widget_set_text(title, "");
        widget_set_text(text, "");
        return;
    }
    skill_row skill = draft_skill(&v->rules, v->draft, entry);
    widget_set_textf(title, "%s (%u)", entry->name, skill.value);
    widget_set_text(text, creation_skill_description(&skill, v->f->memory));
    for (skill_level level = SKILL_UNTRAINED; level <= SKILL_SPECIALIZED; level++)
        run_level_button(v, frame_find(v->f, levels, SKILLS_UNTRAINED + level - SKILL_UNTRAINED), entry,
                         level);
    if (!takes_keys) return;
    bool raise = frame_take_key(v->f, KEY_RIGHT, 0);
    bool lower = frame_take_key(v->f, KEY_LEFT, 0);
    change_skill(v->f, &skill, raise, lower);
}

// Shows the attributes, dimming those that are not in the skill's formula.
static void show_attributes(const creation_view *v, element *box, const dat_skill *skill) {
    formula_text formula = skill ? creation_skill_formula_text(&skill->formula) : (formula_text){0};
    for (attribute_slot i = STRENGTH; box && i <= SELF; i++) {
        element *row = frame_find(v->f, box, SKILLS_FIRST_ATTRIBUTE + i);
        widget_set_enabled(row, !skill || strstr(formula.text, creation_attribute_name(i)));
        widget_set_textf(frame_find(v->f, row, CHOICE_VALUE), "%u", v->draft->attributes[i]);
        widget_set_value(frame_find(v->f, row, CHOICE_METER),
                         (double)v->draft->attributes[i] / ATTRIBUTE_MAX);
    }
}

void creation_run_skills_page(const creation_view *v, element *page) {
    element *search = frame_find(v->f, page, SKILLS_SEARCH), *list = frame_find(v->f, page, SKILLS_LIST);
    bool searchable = frame_has(v->f, SKILLS_SEARCH);
    if (searchable) run_search(v, search);
    if (widget_submitted(search)) widget_give_focus(list);
    skill_lines lines = list_skills(v, searchable ? v->creation->search : "");
    run_list(v, list, &lines);
    element *none = frame_find(v->f, page, SKILLS_NONE_FOUND);
    widget_set_visible(none, !lines.count);
    widget_set_text(none, "No skill has that in its name or formula. Esc clears the search.");
    creation_show_counter(v->f, page, SKILLS_CREDITS, draft_skill_credits(&v->rules, v->draft));
    run_selected_skill(v, page, lines.described, widget_has_focus(list));
    show_attributes(v, frame_find(v->f, page, SKILLS_ATTRIBUTES), lines.described);
}
