// The character panel: level and experience, the stats with what raising them costs, and enchantments.
#include "common/base/text.h"
#include "common/rules/character_sheet.h"
#include "common/rules/character_text.h"
#include "common/rules/character_values.h"
#include "common/rules/experience.h"
#include "uiproc/panels/character_plan.h"
#include "uiproc/panels/condition.h"
#include "uiproc/panels/panel.h"

enum { STAT_TEMPLATE, HEADING_TEMPLATE };
enum { MANY_RANKS = 10 };
enum { WIDE_COST = 1000000 }; // from here a button has no room for the unit

static const char *grouped(const frame *f, uint64_t number) { return text_grouped(f->memory, number); }

static void show_experience(frame *f, element *root, const sheet_tables *tables) {
    const sheet_state *sheet = f->state->sheet;
    level_progress progress = experience_level_progress(tables->xp, sheet->level, sheet->xp);
    widget_set_textf(frame_find(f, root, SHEET_LEVEL), "Level %u", sheet->level);
    widget_set_textf(frame_find(f, root, SHEET_XP), "%s XP", grouped(f, sheet->xp));
    widget_set_value(frame_find(f, root, SHEET_LEVEL_METER), progress.fraction);
    element *next = frame_find(f, root, SHEET_NEXT_LEVEL), *credits = frame_find(f, root, SHEET_CREDITS);
    if (progress.has_next)
        widget_set_textf(next, "%s to level %u", grouped(f, progress.missing), sheet->level + 1);
    else
        widget_set_text(next, tables->xp ? "The highest level" : "");
    widget_set_text(frame_find(f, root, SHEET_UNSPENT), grouped(f, sheet->unspent_xp));
    widget_set_textf(credits, "%u", sheet->skill_credits);
    widget_set_tooltip(credits, progress.credit_level ? arena_format(f->memory, "The next comes at level %u",
                                                                     progress.credit_level)
                                                      : "");
}

static void show_burden(frame *f, element *figure) {
    uint32_t burden = f->state->sheet->burden, capacity = character_current_capacity(f->state);
    double load = character_load(burden, capacity);
    widget_set_textf(figure, "%.0f%%", floor(load * 100));
    widget_set_state(figure, load > 1 ? TONE_BAD : 0);
    widget_set_tooltip(figure, arena_format(f->memory, "%s of the %s that you can carry at full speed",
                                            grouped(f, burden), grouped(f, capacity)));
}

static void run_tabs(frame *f, element *root) {
    const app_state *s = f->state;
    for (sheet_page page = SHEET_ATTRIBUTES; page <= SHEET_PLAN; page++) {
        element *tab = frame_find(f, root, SHEET_SHOW_ATTRIBUTES + page);
        widget_set_selected(tab, s->sheet_view->page == page);
        if (widget_clicked(tab)) frame_send(f, command_of(turn_sheet, .page = page));
    }
    size_t count = 0;
    for (size_t i = 0; i < s->enchantments.count; i++)
        count += character_sheet_lists(s->enchantments.rows[i]);
    widget_set_text(frame_find(f, root, SHEET_SHOW_ENCHANTMENTS),
                    count ? arena_format(f->memory, "Enchantments · %zu", count) : "Enchantments");
}

// What a stat's button would do, and whether it can be paid for.
typedef struct {
    const char *price, *caption, *tooltip; // all empty when nothing can be bought
    bool affordable;
} stat_offer;

static stat_offer raise_offer(const frame *f, const sheet_tables *tables, const stat_row *row,
                              uint32_t ranks) {
    uint32_t cost = experience_cost(tables->xp, &row->stat, ranks);
    if (!cost) return (stat_offer){.price = "", .caption = "", .tooltip = ""};
    const char *price = arena_format(f->memory, "%s XP", grouped(f, cost));
    return (stat_offer){.price = price,
                        .caption =
                            arena_format(f->memory, "+1 · %s", cost < WIDE_COST ? price : grouped(f, cost)),
                        .tooltip = arena_format(f->memory, "Raise %s by %u for %s", row->name, ranks, price),
                        .affordable = cost <= f->state->sheet->unspent_xp};
}

static stat_offer train_offer(frame *f, const sheet_stat *skill) {
    const char *price = present_count(f, skill->train_cost, "credit");
    return (stat_offer){.price = price,
                        .caption = arena_format(f->memory, "Train · %s", price),
                        .tooltip = arena_format(f->memory, "Train %s for %s", skill->row->name, price),
                        .affordable = skill->train_cost <= f->state->sheet->skill_credits};
}

// A click that comes before the server has answered the last one is dropped, as its cost is out of date.
static bool run_offer(frame *f, element *button, stat_offer offer) {
    widget_set_visible(button, *offer.price && condition_can_act(f));
    widget_set_enabled(button, offer.affordable);
    widget_set_tooltip(button, offer.tooltip);
    return widget_clicked(button) && f->settled && !f->state->spending->key;
}

static void run_spending(frame *f, element *row, const sheet_tables *tables, const sheet_stat *listed) {
    const character_stat *stat = &listed->row->stat;
    stat_offer offer = listed->trainable ? train_offer(f, listed) : raise_offer(f, tables, listed->row, 1);
    bool at_highest = experience_rank_totals(tables->xp, stat).count && !listed->raise_cost;
    const char *instead = condition_can_act(f) ? "" : offer.price;
    present_text_or_hide(frame_find(f, row, STAT_COST), at_highest ? "Highest rank" : instead);
    widget_set_visible(frame_find(f, row, STAT_TEN_SLOT), condition_can_act(f));

    element *spend = frame_find(f, row, STAT_SPEND);
    widget_set_text(spend, offer.caption);
    bool clicked = run_offer(f, spend, offer);
    if (clicked && listed->trainable) frame_send(f, command_of(train, .skill = stat->id));
    if (clicked && !listed->trainable)
        frame_send(f, command_of(raise, .kind = stat->kind, .id = stat->id, .ranks = 1));
    if (run_offer(f, frame_find(f, row, STAT_RAISE_TEN), raise_offer(f, tables, listed->row, MANY_RANKS)))
        frame_send(f, command_of(raise, .kind = stat->kind, .id = stat->id, .ranks = MANY_RANKS));
}

static void show_stat(frame *f, element *row, const sheet_tables *tables, const sheet_stat *listed) {
    const stat_row *stat = listed->row;
    const dat_skill *skill =
        stat->stat.kind == STAT_SKILL ? dat_skill_find(tables->skills, stat->stat.id) : NULL;
    element *name = frame_find(f, row, STAT_NAME), *value = frame_find(f, row, STAT_VALUE);
    bool usable = listed->group != SHEET_GROUP_UNUSABLE;
    double usual = stat->base + (double)character_fixed_bonus(&f->state->sheet->augmentations, &stat->stat);
    double change = usable ? stat->value - usual : 0;
    widget_set_text(name, stat->name);
    widget_set_state(name, usable ? 0 : TONE_QUIET);
    widget_set_tooltip(name, skill ? skill->description : "");
    widget_set_text(value, usable ? arena_format(f->memory, "%u", stat->value) : "");

    element *note = frame_find(f, row, STAT_NOTE);
    present_text_or_hide(note, change != 0 ? arena_format(f->memory, "%+.0f", change) : "");
    widget_set_state(note, change > 0 ? TONE_GOOD : TONE_BAD);
    widget_set_tooltip(note, arena_format(f->memory, "%.0f without enchantments and vitae", usual));
}

static void run_stats(frame *f, element *list, const sheet_tables *tables, sheet_page page) {
    sheet_stats all = character_sheet_stats(f->state, tables, f->memory);
    const sheet_stat **lines = arena_take(f->memory, 2 * all.count + 1, sizeof *lines);
    uint8_t *templates = arena_take(f->memory, 2 * all.count + 1, 1);
    size_t count = 0;
    EACH (const sheet_stat, stat, all) {
        if ((stat->row->stat.kind == STAT_SKILL) != (page == SHEET_SKILLS)) continue;
        if (count == 0 || lines[count - 1]->group != stat->group) {
            lines[count] = stat;
            templates[count] = HEADING_TEMPLATE;
            count++;
        }
        lines[count] = stat;
        count++;
    }
    widget_set_rows(list, count, templates);
    EACH_ROW(row, list) {
        const sheet_stat *stat = lines[widget_row_index(row)];
        if (templates[widget_row_index(row)] == HEADING_TEMPLATE) {
            widget_set_text(frame_find(f, row, STAT_HEADING_TEXT), character_sheet_group_name(stat->group));
        } else {
            show_stat(f, row, tables, stat);
            run_spending(f, row, tables, stat);
        }
    }
}

static void show_enchantment(frame *f, element *row, const sheet_enchantment *spell) {
    element *mark = frame_find(f, row, SPELL_MARK), *name = frame_find(f, row, SPELL_NAME);
    uint32_t tone = spell->harmful ? TONE_BAD : TONE_GOOD;
    const char *effect = *spell->effect ? spell->effect : spell->description;
    widget_set_icon(mark, spell->harmful ? ICON_MINUS : ICON_PLUS);
    widget_set_state(mark, spell->surpassed ? TONE_QUIET : tone);
    widget_set_text(name, spell->row->name);
    widget_set_state(name, spell->surpassed ? TONE_QUIET : 0);
    widget_set_tooltip(name, spell->description);
    present_text_or_hide(frame_find(f, row, SPELL_EFFECT),
                         spell->surpassed ? "Surpassed by another" : effect);
    widget_set_text(frame_find(f, row, SPELL_LEFT), *spell->left ? spell->left : "Lasting");
    frame_wake_at(f, present_tick_after(spell->changes_at));
}

// Returns how many there are.
static size_t show_enchantments(frame *f, element *list, const sheet_tables *tables) {
    sheet_enchantments all = character_sheet_enchantments(f->state, tables, f->now, f->memory);
    widget_set_rows(list, all.count, NULL);
    EACH_ROW(row, list) show_enchantment(f, row, &all.items[widget_row_index(row)]);
    return all.count;
}

static void run_page(frame *f, element *root, const sheet_tables *tables, plan_page *planning) {
    sheet_page page = f->state->sheet_view->page;
    bool known = f->state->sheet->known;
    element *stats = frame_find(f, root, SHEET_STATS), *spells = frame_find(f, root, SHEET_SPELLS);
    widget_set_visible(stats, known && page < SHEET_ENCHANTMENTS);
    widget_set_visible(frame_find(f, root, SHEET_PLAN_PAGE), known && page == SHEET_PLAN);
    widget_set_visible(spells, known && page == SHEET_ENCHANTMENTS);
    const char *why_empty = "";
    if (!known)
        why_empty = "The server describes a character as it enters the world, and Arwic has not seen that.";
    else if (page == SHEET_SKILLS && !tables->skills)
        why_empty = "Skills need the game data, and this session has none.";
    if (page < SHEET_ENCHANTMENTS)
        run_stats(f, stats, tables, page);
    else if (page == SHEET_PLAN && known)
        why_empty = character_plan_run(f, frame_find(f, root, SHEET_PLAN_PAGE), planning);
    else if (show_enchantments(f, spells, tables) == 0 && known)
        why_empty = "No spell is on you.";
    present_text_or_hide(frame_find(f, root, SHEET_NONE), why_empty);
}

static void run(frame *f, element *root, void *data) {
    const app_state *s = f->state;
    sheet_tables tables = character_sheet_tables(skin_data(f->skin));
    widget_set_visible(frame_find(f, root, SHEET_SUMMARY), s->sheet->known);
    show_experience(f, root, &tables);
    widget_set_text(frame_find(f, root, SHEET_COINS), grouped(f, s->sheet->coins));
    show_burden(f, frame_find(f, root, SHEET_BURDEN));
    present_text_or_hide(frame_find(f, root, SHEET_VITAE), character_text_vitae(s, f->memory));
    run_tabs(f, root);
    run_page(f, root, &tables, data);
    condition_run_recall(f, frame_find(f, root, SHEET_RECALL));
}

static void release(void *data) { saved_builds_release(&((plan_page *)data)->builds); }

const panel_desc character_panel = {
    .controller = {.size = sizeof(plan_page), .run = run, .release = release},
    .title = "Character",
    .icon = ICON_PERSON,
    .key = 'C',
    AT_THE_RIGHT,
    .least_width = 360,
    .starts_closed = true,
};
