#include "scripts/practice_server/effects.h"

#include "common/dat/spells.h"
#include "scripts/practice_server/sheet.h"

enum { VITAE_CATEGORY = 204, VITAE_PER_DEATH = 5, LEAST_VITAE = 60 }; // the last two in per cent

static const seconds spell_duration = 1800;

static const struct buff {
    uint32_t spell, category, type, key;
} buffs[] = {
    {.spell = SAMPLE_SPELL_STRENGTH,
     .category = 1,
     .type = ENCHANTMENT_ATTRIBUTE,
     .key = ATTRIBUTE_ID_STRENGTH},
    {.spell = SAMPLE_SPELL_RUN, .category = 77, .type = ENCHANTMENT_SKILL, .key = SKILL_ID_RUN},
};

static enchantment *find(const client *c, uint32_t spell) {
    EACH (enchantment, one, c->character->sheet.enchantments)
        if (one->spell == spell) return one;
    return NULL;
}

static void put(client *c, enchantment added) {
    saved_sheet *sheet = &c->character->sheet;
    enchantment *slot = find(c, added.spell);
    if (!slot && sheet->enchantments.count == ENCHANTMENT_LIMIT) return;
    if (!slot) {
        slot = &sheet->enchantments.items[sheet->enchantments.count];
        sheet->enchantments.count++;
    }
    *slot = added;
    client_send_event(c, enchantments_set, .enchantments = {slot, 1});
    client_mark_changed(c);
    effects_wake(c);
}

static void forget(client *c, enchantment *one) {
    saved_sheet *sheet = &c->character->sheet;
    sheet->enchantments.count--;
    *one = sheet->enchantments.items[sheet->enchantments.count];
    client_mark_changed(c);
}

static void end(client *c, enchantment *one) {
    const layered_spell ended = {.spell = one->spell, .layer = one->layer};
    client_send_event(c, enchantments_removed, .spells = {&ended, 1});
    forget(c, one);
}

void effects_wake(client *c) {
    if (c->timers[TIMER_HEARTBEAT] == NEVER)
        client_set_timer(c, TIMER_HEARTBEAT, c->realm->options.heartbeat);
}

// As on ACE, a whole beat counts against a spell that was cast a moment ago.
void effects_beat(client *c) {
    saved_sheet *sheet = &c->character->sheet;
    for (size_t i = sheet->enchantments.count; i > 0; i--) {
        enchantment *one = &sheet->enchantments.items[i - 1];
        if (one->duration < 0) continue;
        one->start -= c->realm->options.heartbeat;
        if (one->duration + one->start <= 0)
            end(c, one);
        else
            effects_wake(c);
    }
    if (!sheet->health) return;
    EACH_VITAL (id) sheet_set_vital(c, id, sheet_vital(c, id) + 1);
}

void effects_cast(client *c, uint32_t spell, const char *caster) {
    const dat_spell *known = dat_spell_find(dat_get_spells(c->realm->data, NULL), spell);
    client_send_chat(c, CHAT_TYPE_MAGIC, "%s cast %s on you", caster, known ? known->name : "a spell");
    for (const struct buff *buff = buffs; buff < buffs + COUNT_OF(buffs); buff++) {
        if (buff->spell != spell) continue;
        put(c, (enchantment){.spell = spell,
                             .layer = 1,
                             .category = buff->category,
                             .power = 1,
                             .duration = spell_duration,
                             .caster = c->character->id,
                             .type = buff->type | ENCHANTMENT_SINGLE_STAT | ENCHANTMENT_ADDITIVE |
                                     ENCHANTMENT_BENEFICIAL,
                             .key = buff->key,
                             .value = 10});
    }
}

bool effects_start_cooldown(client *c, const possession *used) {
    const item_traits *traits = &item_kinds[used->kind].traits;
    if (find(c, SPELL_COOLDOWN | traits->cooldown)) return false;
    put(c, (enchantment){.spell = SPELL_COOLDOWN | traits->cooldown,
                         .layer = 1,
                         .category = SPELL_COOLDOWN,
                         .duration = traits->cooldown_seconds,
                         .caster = used->guid,
                         .type = ENCHANTMENT_COOLDOWN});
    return true;
}

static long vitae_percent(const client *c) {
    const enchantment *vitae = find(c, SPELL_VITAE);
    return vitae ? lround(fmin(fmax(vitae->value, 0), 1) * 100) : 100;
}

static void set_vitae(client *c, long percent) {
    put(c, (enchantment){.spell = SPELL_VITAE,
                         .category = VITAE_CATEGORY,
                         .power = 1,
                         .duration = -1,
                         .caster = c->character->id,
                         .type = ENCHANTMENT_VITAE | ENCHANTMENT_MULTIPLICATIVE | ENCHANTMENT_MULTIPLE_STAT |
                                 ENCHANTMENT_SKILL | ENCHANTMENT_SECOND_ATT,
                         .value = (float)percent / 100});
}

// As on ACE, the order to end all enchantments comes after the vitae, which it does not mean.
void effects_die(client *c) {
    saved_sheet *sheet = &c->character->sheet;
    long percent = vitae_percent(c) - VITAE_PER_DEATH;
    sheet->death_level = sheet->level;
    sheet->vitae_xp = 0;
    sheet_send_int(c, PROPERTY_INT_DEATH_LEVEL, sheet->death_level);
    sheet_send_int(c, PROPERTY_INT_VITAE_CP_POOL, 0);
    set_vitae(c, percent > LEAST_VITAE ? percent : LEAST_VITAE);
    client_send_event(c, enchantments_purged, .harmful_only = false);
    for (size_t i = sheet->enchantments.count; i > 0; i--) {
        enchantment *one = &sheet->enchantments.items[i - 1];
        if (!(one->type & (ENCHANTMENT_VITAE | ENCHANTMENT_COOLDOWN))) forget(c, one);
    }
}

static double cost_of_vitae_point(long percent, uint32_t death_level) {
    return round((pow(death_level, 2.5) * 2.5 + 20) * pow((double)percent / 100, 5));
}

void effects_recover_vitae(client *c, uint32_t xp) {
    saved_sheet *sheet = &c->character->sheet;
    long before = vitae_percent(c), percent = before;
    if (percent == 100) return;
    double pool = (double)sheet->vitae_xp + xp;
    while (percent < 100 && pool >= cost_of_vitae_point(percent, sheet->death_level)) {
        pool -= cost_of_vitae_point(percent, sheet->death_level);
        percent++;
    }
    sheet->vitae_xp = percent < 100 ? (uint32_t)fmin(pool, INT32_MAX) : 0;
    sheet_send_int(c, PROPERTY_INT_VITAE_CP_POOL, sheet->vitae_xp);
    if (percent == before) return;
    client_send_chat(c, CHAT_TYPE_MAGIC, "Your experience has reduced your Vitae penalty!");
    set_vitae(c, percent);
    if (percent == 100) end(c, find(c, SPELL_VITAE));
}
