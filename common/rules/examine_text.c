#include "common/rules/examine_text.h"

#include <math.h>

#include "common/base/text.h"
#include "common/dat/spells.h"
#include "common/rules/character_text.h"
#include "common/rules/contract_text.h"
#include "common/rules/item_text.h"
#include "common/rules/shop.h"
#include "proto/bus/codes.h"

typedef struct {
    VECTOR(examine_line) lines;
    const appraisal *facts;
    dat_set *data;
    arena *memory;
} description;

static void add_text(description *d, const char *label, const char *text) {
    if (text && text[0]) vector_push(&d->lines, (examine_line){.label = label, .text = text});
}

__attribute__((format(printf, 3, 4))) static void add(description *d, const char *label, const char *format,
                                                      ...) {
    add_text(d, label, FORMAT_ARGUMENTS(d->memory, format));
}

static void add_number(description *d, const char *label, uint32_t number) {
    if (number) add_text(d, label, text_grouped(d->memory, number));
}

static void add_share(description *d, const char *label, uint32_t now, uint32_t most) {
    if (most) add(d, label, "%s of %s", text_grouped(d->memory, now), text_grouped(d->memory, most));
}

static void add_bonus(description *d, const char *label, double factor) {
    if (factor != 0 && fabs(factor - 1) >= 0.005) add(d, label, "%+.0f%%", (factor - 1) * 100);
}

static const char *joined(description *d, const char *list, const char *more) {
    return list[0] ? arena_format(d->memory, "%s, %s", list, more) : more;
}

static const char *stat_name(description *d, stat_kind kind, uint32_t id) {
    const char *name = character_text_stat_name(d->data ? dat_get_skills(d->data, NULL) : NULL, kind, id);
    return name[0] ? name : arena_format(d->memory, "%s %u", stat_kind_text(kind), id);
}

// A vital is named by the id of its maximum, which is one less than that of what is left.
static const char *vital_name(description *d, uint32_t id) { return stat_name(d, STAT_VITAL, (id - 1) | 1); }

static void add_paragraphs(description *d) {
    const appraisal *a = d->facts;
    add_text(d, "", a->title);
    add_text(d, "", a->description && a->description[0] ? a->description : a->short_description);
    add_text(d, "", a->use);
    add_text(d, "Inscription", a->inscription);
    add_text(d, "Inscribed by", a->scribe);
    add_text(d, "Leads to", a->destination);
}

static void add_creature(description *d) {
    const creature_profile *c = &d->facts->creature;
    add_number(d, "Level", d->facts->level);
    add_share(d, "Health", c->health, c->max_health);
    add_share(d, "Stamina", c->stamina, c->max_stamina);
    add_share(d, "Mana", c->mana, c->max_mana);
    for (uint32_t i = 0; i < COUNT_OF(c->attributes); i++)
        add_number(d, stat_name(d, STAT_ATTRIBUTE, i + 1), c->attributes[i]);
}

static void add_weapon(description *d) {
    static const char *const kinds[] = {"slashing",  "piercing", "bludgeoning", "cold", "fire",  "acid",
                                        "lightning", "health",   "stamina",     "mana", "nether"}; // by bit
    const weapon_profile *w = &d->facts->weapon;
    const char *dealt = "";
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (w->damage_type & 1U << i) dealt = joined(d, dealt, kinds[i]);
    if (w->skill) add_text(d, "Skill", stat_name(d, STAT_SKILL, w->skill));
    if (w->damage)
        add(d, "Damage", "%.4g to %u%s%s", w->damage * (1 - w->variance), w->damage, dealt[0] ? ", " : "",
            dealt);
    add_bonus(d, "Damage bonus", w->damage_modifier);
    add_bonus(d, "Attack bonus", w->attack_modifier);
    add_number(d, "Speed", w->speed);
}

static void add_armour(description *d) {
    const armour_profile *p = &d->facts->armour;
    const struct {
        const char *label;
        double factor;
    } protections[] = {{"Against slashing", p->slashing},
                       {"Against piercing", p->piercing},
                       {"Against bludgeoning", p->bludgeoning},
                       {"Against fire", p->fire},
                       {"Against cold", p->cold},
                       {"Against acid", p->acid},
                       {"Against lightning", p->lightning},
                       {"Against nether", p->nether}};
    uint32_t level = d->facts->armour_level;
    add_number(d, "Armour level", level);
    for (size_t i = 0; level && i < COUNT_OF(protections); i++)
        if (protections[i].factor != 0) add(d, protections[i].label, "%.0f", level * protections[i].factor);
}

static void add_magic(description *d) {
    const appraisal *a = d->facts;
    const dat_spell_table *spells = d->data && a->spells.count ? dat_get_spells(d->data, NULL) : NULL;
    EACH (const item_spell, cast, a->spells) {
        const dat_spell *spell = dat_spell_find(spells, cast->id);
        const char *label = cast->active ? "Enchantment" : "Spell";
        if (spell)
            add_text(d, label, spell->name);
        else
            add(d, label, "Number %u", cast->id);
    }
    add_share(d, "Mana", a->mana, a->max_mana);
    add_number(d, "Spellcraft", a->spellcraft);
    add_number(d, "Arcane Lore needed", a->lore);
    if (a->restored_vital && a->restored)
        add(d, "Restores", "%d %s", a->restored, vital_name(d, a->restored_vital));
}

static void add_wield_requirement(description *d, uint32_t kind, uint32_t subject, uint32_t amount) {
    enum { SPECIALIZED = 3 };
    const char *label = "To wield";
    switch (kind) {
    case 0: break;
    case WIELD_SKILL: add(d, label, "%s %u", stat_name(d, STAT_SKILL, subject), amount); break;
    case WIELD_RAW_SKILL: add(d, label, "Base %s %u", stat_name(d, STAT_SKILL, subject), amount); break;
    case WIELD_ATTRIBUTE: add(d, label, "%s %u", stat_name(d, STAT_ATTRIBUTE, subject), amount); break;
    case WIELD_RAW_ATTRIBUTE:
        add(d, label, "Base %s %u", stat_name(d, STAT_ATTRIBUTE, subject), amount);
        break;
    case WIELD_VITAL: add(d, label, "%s %u", vital_name(d, subject), amount); break;
    case WIELD_RAW_VITAL: add(d, label, "Base %s %u", vital_name(d, subject), amount); break;
    case WIELD_LEVEL: add(d, label, "Level %u", amount); break;
    case WIELD_TRAINING:
        add(d, label, "%s %s", stat_name(d, STAT_SKILL, subject),
            amount >= SPECIALIZED ? "specialised" : "trained");
        break;
    default: add_text(d, label, "Only some characters can");
    }
}

static void add_limits(description *d) {
    const appraisal *a = d->facts;
    for (size_t i = 0; i < WIELD_REQUIREMENTS; i++)
        add_wield_requirement(d, a->wield_kinds[i], a->wield_subjects[i], a->wield_amounts[i]);
    add_number(d, "Lowest level", a->least_level);
    add_number(d, "Highest level", a->greatest_level);
    add_share(d, "Uses left", a->structure, a->max_structure);
    if (a->lifespan)
        add_text(d, "Vanishes in", arena_format(d->memory, "%s", contract_duration_text(a->lifespan).text));
    add_number(d, "Lock difficulty", a->lock_difficulty);
}

static void add_marks(description *d) {
    const appraisal *a = d->facts;
    const char *marks = "";
    if (a->locked) marks = joined(d, marks, "Locked");
    if (a->attuned) marks = joined(d, marks, "Attuned");
    if (a->bonded > 0) marks = joined(d, marks, "Bonded");
    if (a->bonded < 0) marks = joined(d, marks, a->bonded == -1 ? "Dropped at death" : "Destroyed at death");
    if (a->retained) marks = joined(d, marks, "Retained");
    if (a->unsellable) marks = joined(d, marks, "Cannot be sold");
    add_text(d, "Properties", marks);
}

static void add_item(description *d, const world_object *item) {
    const appraisal *a = d->facts;
    if (a->value) add_text(d, "Value", shop_money_text(NULL, a->value, d->memory));
    if (item_is_portable(item)) add_number(d, "Burden", a->burden);
    add_text(d, "Worn on", item_location_text(item->traits.valid_locations, d->memory));
    add_number(d, "Workmanship", a->workmanship);
    add_number(d, "Times tinkered", a->times_tinkered);
    add_number(d, "Pages", a->pages);
    add_weapon(d);
    add_armour(d);
    add_magic(d);
    add_limits(d);
    add_marks(d);
}

examine_lines examine_describe(const examination_state *examined, dat_set *data, arena *memory) {
    description d = {.facts = &examined->appraisal, .data = data, .memory = memory};
    if (!examined->object.id || examined->deadline != 0 || examined->error[0]) return (examine_lines){0};
    add_paragraphs(&d);
    if (examined->object.item_type & ITEM_TYPE_CREATURE)
        add_creature(&d);
    else
        add_item(&d, &examined->object);
    if (!examined->appraisal.success) add_text(&d, "", "You cannot make out any more.");
    examine_lines kept = {.items = arena_take(memory, d.lines.count, sizeof *kept.items),
                          .count = d.lines.count};
    for (size_t i = 0; i < kept.count; i++) kept.items[i] = d.lines.items[i];
    vector_free(&d.lines);
    return kept;
}
