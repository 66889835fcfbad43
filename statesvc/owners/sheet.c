// Owns the character's sheet, stats and vitals, and the page that its panel shows. A property that nothing
// shows, such as the age that comes every few seconds, changes nothing.
#include "statesvc/owners/sheet.h"

#include "common/base/text.h"
#include "common/rules/character_options.h"
#include "common/rules/character_text.h"
#include "common/rules/character_values.h"
#include "statesvc/owners/dialog.h"
#include "statesvc/owners/entry.h"
#include "statesvc/owners/phase.h"

enum { NAME_LIMIT = 128, HIGHEST_SKILL = 255 };

void sheet_update_values(machine *m) {
    app_state *s = m->state;
    character_basis basis = character_basis_of(s, entry_game_data(m, NULL), &m->scratch);
    for (size_t i = 0; i < s->stats.count; i++) {
        const stat_row *old = s->stats.rows[i];
        stat_row row = {.key = old->key,
                        .stat = old->stat,
                        .name = character_text_stat_name(basis.skills, old->stat.kind, old->stat.id)};
        bool has_formula = row.name[0] && (row.stat.kind != STAT_VITAL || basis.vitals);
        if (has_formula) {
            row.base = character_base_value(&basis, &row.stat);
            row.value = character_value(&basis, &row.stat);
        }
        if (!record_equal(stat_row_schema(), old, &row)) state_put(s, PART_stats, &row);
    }
}

// Its name and values are left for sheet_update_values.
static void put_stat(machine *m, const character_stat *stat) {
    bool exists = stat->kind == STAT_SKILL ? stat->id >= 1 && stat->id <= HIGHEST_SKILL
                                           : character_text_stat_name(NULL, stat->kind, stat->id)[0] != '\0';
    const stat_row *old = character_find_stat(m->state, stat->kind, stat->id);
    if (!exists || (old && record_equal(character_stat_schema(), &old->stat, stat))) return;
    state_put(m->state, PART_stats,
              &(stat_row){.key = character_stat_key(stat->kind, stat->id), .stat = *stat});
}

static void take_integer(sheet_state *sheet, uint32_t key, int32_t value) {
    uint32_t count = value > 0 ? (uint32_t)value : 0;
    augmentations *earned = &sheet->augmentations;
    switch (key) {
    case PROPERTY_INT_ENCUMBRANCE_VAL: sheet->burden = count; break;
    case PROPERTY_INT_COIN_VALUE: sheet->coins = count; break;
    case PROPERTY_INT_AVAILABLE_SKILL_CREDITS: sheet->skill_credits = count; break;
    case PROPERTY_INT_LEVEL: sheet->level = count; break;
    case PROPERTY_INT_NUM_DEATHS: sheet->deaths = count; break;
    case PROPERTY_INT_GENDER: sheet->gender = count; break;
    case PROPERTY_INT_VITAE_CP_POOL: sheet->vitae_xp = count; break;
    case PROPERTY_INT_DEATH_LEVEL: sheet->death_level = count; break;
    case PROPERTY_INT_HERITAGE_GROUP: sheet->heritage = count; break;
    case PROPERTY_INT_AUGMENTATION_INCREASED_CARRYING_CAPACITY: earned->carrying = value; break;
    case PROPERTY_INT_AUGMENTATION_SKILLED_MELEE: earned->melee = value; break;
    case PROPERTY_INT_AUGMENTATION_SKILLED_MISSILE: earned->missile = value; break;
    case PROPERTY_INT_AUGMENTATION_SKILLED_MAGIC: earned->magic = value; break;
    case PROPERTY_INT_AUGMENTATION_JACK_OF_ALL_TRADES: earned->jack_of_all_trades = value; break;
    case PROPERTY_INT_LUM_AUG_SKILLED_SPEC: earned->specialized_skills = value; break;
    case PROPERTY_INT_LUM_AUG_ALL_SKILLS: earned->all_skills = value; break;
    case PROPERTY_INT_GEAR_MAX_HEALTH: earned->gear_health = value; break;
    case PROPERTY_INT_ENLIGHTENMENT: earned->enlightenment = value; break;
    default: break;
    }
}

static void take_integer64(sheet_state *sheet, uint32_t key, uint64_t value) {
    uint64_t count = value <= INT64_MAX ? value : 0; // the server's is signed
    if (key == PROPERTY_INT64_TOTAL_EXPERIENCE) sheet->xp = count;
    if (key == PROPERTY_INT64_AVAILABLE_EXPERIENCE) sheet->unspent_xp = count;
    if (key == PROPERTY_INT64_AVAILABLE_LUMINANCE) sheet->luminance = count;
}

static void take_property(machine *m, sheet_state *sheet, const object_property *p) {
    if (p->type == PROPERTY_INT)
        take_integer(sheet, p->key, p->integer);
    else if (p->type == PROPERTY_INT64)
        take_integer64(sheet, p->key, p->integer64);
    else if (p->type == PROPERTY_STRING && p->key == PROPERTY_STRING_NAME)
        sheet->name = text_clipped(&m->scratch, p->text, NAME_LIMIT);
    else if (p->type == PROPERTY_POSITION && p->key == PROPERTY_POSITION_LAST_OUTSIDE_DEATH)
        sheet->corpse = p->place;
}

// The owner of enchantments comes next, and has the values worked out.
static void describe(machine *m, const player_described_event *e) {
    state_clear(m->state, PART_stats);
    EACH (const character_stat, stat, e->stats) put_stat(m, stat);
    sheet_state sheet = {.known = m->state->stats.count > 0, .options = e->options};
    EACH (const object_property, p, e->properties) take_property(m, &sheet, p);
    state_set(m->state, PART_sheet, &sheet);
    state_set(m->state, PART_vitals,
              &(vitals_state){.health = e->health, .stamina = e->stamina, .mana = e->mana});
}

static void set_property(machine *m, const object_property *p) {
    const sheet_state *old = m->state->sheet;
    STATE_EDIT(m->state, sheet, take_property(m, &next, p));
    const sheet_state *now = m->state->sheet;
    if (!record_equal(augmentations_schema(), &old->augmentations, &now->augmentations))
        sheet_update_values(m);
    if (old->known && now->level > old->level)
        dialog_raise_toast(m, false, "You have reached level %u!", now->level);
}

static void set_vital(machine *m, uint32_t id, uint32_t current) {
    if (id == VITAL_ID_HEALTH || id == VITAL_ID_MAX_HEALTH)
        STATE_EDIT(m->state, vitals, next.health = current);
    if (id == VITAL_ID_STAMINA || id == VITAL_ID_MAX_STAMINA)
        STATE_EDIT(m->state, vitals, next.stamina = current);
    if (id == VITAL_ID_MANA || id == VITAL_ID_MAX_MANA) STATE_EDIT(m->state, vitals, next.mana = current);
}

static void set_stat(machine *m, const stat_set_event *e) {
    put_stat(m, &e->stat);
    if (e->stat.kind == STAT_VITAL) set_vital(m, e->stat.id, e->current);
    sheet_update_values(m);
}

static bool is_player(const machine *m, uint32_t object) {
    return object == 0 || object == m->state->player->id;
}

static void apply_event(machine *m, const message *entry) {
    switch (entry->type) {
    case EVENT_player_described: describe(m, entry->player_described); break;
    case EVENT_property_set:
        if (is_player(m, entry->property_set->object)) set_property(m, &entry->property_set->property);
        break;
    case EVENT_stat_set:
        if (is_player(m, entry->stat_set->object)) set_stat(m, entry->stat_set);
        break;
    case EVENT_vital_set:
        if (is_player(m, entry->vital_set->object))
            set_vital(m, entry->vital_set->id, entry->vital_set->current);
        break;
    case EVENT_option_sent:
        STATE_EDIT(m->state, sheet,
                   character_option_set(&next.options, entry->option_sent->option, entry->option_sent->on));
        break;
    default: break;
    }
}

static void apply(machine *m, const message *entry) {
    if (entry->type == COMMAND_turn_sheet)
        STATE_EDIT(m->state, sheet_view, next.page = entry->turn_sheet->page);
    else if (phase_in_world(m))
        apply_event(m, entry);
}

static void reset(machine *m) {
    state_clear(m->state, PART_sheet);
    state_clear(m->state, PART_stats);
    state_clear(m->state, PART_vitals);
}

const owner sheet_owner = {.apply = apply, .reset = reset};
