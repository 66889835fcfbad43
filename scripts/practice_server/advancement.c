#include "scripts/practice_server/advancement.h"

#include "common/base/text.h"
#include "common/rules/experience.h"
#include "scripts/practice_server/effects.h"
#include "scripts/practice_server/fellowships.h"
#include "scripts/practice_server/sheet.h"

enum { CHAT_TYPE_ADVANCEMENT = 13 };

static bool has_earned_next_level(const dat_xp_table *table, const saved_sheet *sheet) {
    return sheet->level < table->level.count - 1 && sheet->xp >= table->level.items[sheet->level + 1];
}

static void gain_levels(client *c) {
    const dat_xp_table *table = dat_get_xp_table(c->realm->data, NULL);
    saved_sheet *sheet = &c->character->sheet;
    if (!table || !has_earned_next_level(table, sheet)) return;
    while (has_earned_next_level(table, sheet)) {
        sheet->level++;
        if (sheet->level < table->credits.count) sheet->skill_credits += table->credits.items[sheet->level];
    }
    sheet_send_int(c, PROPERTY_INT_LEVEL, sheet->level);
    if (sheet->health) sheet_fill_vitals(c, 1);
    client_send_chat(c, CHAT_TYPE_ADVANCEMENT,
                     "You are now level %u!\nYou have %s experience points and %u skill credits to spend.",
                     sheet->level, text_grouped(&c->realm->memory, sheet->unspent_xp), sheet->skill_credits);
    sheet_send_int(c, PROPERTY_INT_AVAILABLE_SKILL_CREDITS, sheet->skill_credits);
    fellowships_show_level(c);
}

void advancement_earn(client *c, uint32_t xp) {
    saved_sheet *sheet = &c->character->sheet;
    sheet->xp += xp;
    sheet->unspent_xp += xp;
    sheet_send_int64(c, PROPERTY_INT64_TOTAL_EXPERIENCE, sheet->xp);
    sheet_send_int64(c, PROPERTY_INT64_AVAILABLE_EXPERIENCE, sheet->unspent_xp);
    effects_recover_vitae(c, xp);
    gain_levels(c);
    client_mark_changed(c);
}

static const char *name_of(realm *r, const character_stat *stat) {
    static const char *const attributes[] = {"Strength",     "Endurance", "Quickness",
                                             "Coordination", "Focus",     "Self"};
    static const char *const vitals[] = {"Maximum Health", "Maximum Stamina", "Maximum Mana"};
    if (stat->kind == STAT_ATTRIBUTE) return attributes[(stat->id - 1) % COUNT_OF(attributes)];
    if (stat->kind == STAT_VITAL) return vitals[stat->id / 2 % COUNT_OF(vitals)];
    const dat_skill *skill = dat_skill_find(r->tables.skills, stat->id);
    return arena_format(&r->memory, "%s skill", skill ? skill->name : "unknown");
}

static void send_stat(client *c, const character_stat *stat) {
    client_send_event(c, stat_set, .stat = *stat,
                      .current = stat->kind == STAT_VITAL ? sheet_vital(c, stat->id) : 0);
    client_mark_changed(c);
}

void advancement_raise(client *c, const raise_sent_event *request) {
    saved_sheet *sheet = &c->character->sheet;
    character_stat *stat = sheet_stat_of(c->character, request->kind, request->id);
    if (!stat || request->xp > sheet->unspent_xp) return;
    dat_numbers totals = experience_rank_totals(dat_get_xp_table(c->realm->data, NULL), stat);
    if (!totals.count || (uint64_t)stat->spent + request->xp > totals.items[totals.count - 1]) return;

    uint32_t ranks_before = stat->ranks;
    sheet->unspent_xp -= request->xp;
    stat->spent += request->xp;
    stat->ranks = experience_rank_at(totals, stat->spent);
    sheet_send_int64(c, PROPERTY_INT64_AVAILABLE_EXPERIENCE, sheet->unspent_xp);
    send_stat(c, stat);
    if (stat->ranks == ranks_before) return;
    client_send_chat(c, CHAT_TYPE_ADVANCEMENT, "Your base %s is now %u!", name_of(c->realm, stat),
                     sheet_base_value(c, stat));
    effects_wake(c);
}

void advancement_train(client *c, const train_sent_event *request) {
    saved_sheet *sheet = &c->character->sheet;
    const dat_skill *skill = dat_skill_find(c->realm->tables.skills, request->skill);
    character_stat *stat = sheet_stat_of(c->character, STAT_SKILL, request->skill);
    if (!skill || !stat || stat->training >= SKILL_TRAINED) return;
    if (request->credits != skill->trained_cost || (uint32_t)request->credits > sheet->skill_credits) return;
    stat->training = SKILL_TRAINED;
    sheet->skill_credits -= (uint32_t)request->credits;
    send_stat(c, stat);
    sheet_send_int(c, PROPERTY_INT_AVAILABLE_SKILL_CREDITS, sheet->skill_credits);
    client_send_chat(c, CHAT_TYPE_ADVANCEMENT, "%s trained. You now have %u credits available.", skill->name,
                     sheet->skill_credits);
}
