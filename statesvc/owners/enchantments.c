// Owns the character's enchantments. Only the server ends one, since its clock decides.
#include "common/rules/enchantments.h"
#include "common/dat/spells.h"
#include "common/rules/character_text.h"
#include "statesvc/owners/chat_log.h"
#include "statesvc/owners/entry.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/sheet.h"

enum { ENCHANTMENT_LIMIT = 1024 };

static const char *name_of(machine *m, uint32_t spell) {
    if (spell >= SPELL_COOLDOWN) return "Cooldown";
    dat_set *data = entry_game_data(m, NULL);
    const dat_spell *known = data ? dat_spell_find(dat_get_spells(data, NULL), spell) : NULL;
    if (known) return known->name;
    return spell == SPELL_VITAE ? "Vitae" : arena_format(&m->scratch, "Spell %u", spell);
}

static void put(machine *m, const enchantment *e) {
    uint32_t key = enchantments_key(e->spell, e->layer);
    if (m->state->enchantments.count >= ENCHANTMENT_LIMIT && !state_find(m->state, PART_enchantments, key))
        return;
    state_put(m->state, PART_enchantments,
              &(enchantment_row){
                  .key = key, .enchantment = *e, .name = name_of(m, e->spell), .arrived = m->entry->at});
}

// ACE spares every layer of a spell when it spares one.
static bool survives_purge(enchantment_list all, uint32_t spell, bool harmful_only) {
    if (spell >= SPELL_COOLDOWN) return true;
    EACH (const enchantment, e, all)
        if (e->spell == spell && (e->duration < 0 || (harmful_only && e->type & ENCHANTMENT_BENEFICIAL)))
            return true;
    return false;
}

static void purge(machine *m, bool harmful_only) {
    enchantment_list all = enchantments_in_force(m->state, &m->scratch);
    EACH (const enchantment, e, all)
        if (!survives_purge(all, e->spell, harmful_only))
            state_remove(m->state, PART_enchantments, enchantments_key(e->spell, e->layer));
}

static void take_change(machine *m, const message *entry) {
    if (entry->type == EVENT_enchantments_set) {
        EACH (const enchantment, e, entry->enchantments_set->enchantments) put(m, e);
    } else if (entry->type == EVENT_enchantments_removed) {
        EACH (const layered_spell, gone, entry->enchantments_removed->spells)
            state_remove(m->state, PART_enchantments, enchantments_key(gone->spell, gone->layer));
    } else {
        purge(m, entry->enchantments_purged->harmful_only);
    }
}

// The server itself says when the penalty shrinks, but not when it begins or ends.
static void tell_of_vitae(machine *m, unsigned before) {
    unsigned now = character_text_vitae_percent(m->state);
    if (now > before) chat_log_tell(m, CHAT_NOTICE, "%s", character_text_vitae(m->state, &m->scratch));
    if (before && !now) chat_log_tell(m, CHAT_SUCCESS, "Your vitae penalty is gone.");
}

static void apply(machine *m, const message *entry) {
    if (!phase_in_world(m)) return;
    switch (entry->type) {
    case EVENT_player_described:
        state_clear(m->state, PART_enchantments);
        EACH (const enchantment, e, entry->player_described->enchantments) put(m, e);
        sheet_update_values(m);
        break;
    case EVENT_enchantments_set:
    case EVENT_enchantments_removed:
    case EVENT_enchantments_purged: {
        unsigned vitae = character_text_vitae_percent(m->state);
        take_change(m, entry);
        sheet_update_values(m);
        tell_of_vitae(m, vitae);
        break;
    }
    default: break;
    }
}

static void reset(machine *m) { state_clear(m->state, PART_enchantments); }

const owner enchantments_owner = {.apply = apply, .reset = reset};
