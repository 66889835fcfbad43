#include "scripts/practice_server/combat.h"

#include "common/base/text.h"
#include "scripts/practice_server/actions.h"
#include "scripts/practice_server/effects.h"
#include "scripts/practice_server/inventory.h"
#include "scripts/practice_server/item_descriptions.h"
#include "scripts/practice_server/piles.h"
#include "scripts/practice_server/portals.h"
#include "scripts/practice_server/sheet.h"
#include "scripts/practice_server/sight.h"

enum { DAMAGE_BLUDGEON = 4, BODY_PART_CHEST = 1, BLOWS_TO_KILL = 4 };
enum { LEVEL_TO_LOSE_COINS = 6, LEVEL_TO_LOSE_ITEMS = 11 };

static const double monster_reach = 2.5; // metres
static const double revived_share = 0.75;

static object_id monster_in_reach(const client *c) {
    for (object_id id = NO_OBJECT + 1; id < OBJECT_COUNT; id++) {
        if (village_objects[id].role != ROLE_MONSTER || !sight_knows(c, village_guid(id))) continue;
        double gap = ground_gap(ground_cylinder_of_player(c->realm, c->character),
                                ground_cylinder_of_object(c->realm, id));
        if (gap <= monster_reach) return id;
    }
    return NO_OBJECT;
}

void combat_notice(client *c) {
    if (c->timers[TIMER_BLOW] == NEVER && monster_in_reach(c))
        client_set_timer(c, TIMER_BLOW, c->realm->options.blow_wait);
}

static bool stays_at_death(const possession *one) {
    return one->kind == ITEM_PYREAL || item_kind_is_pack(one->kind) || item_kinds[one->kind].appraisal.bonded;
}

static const possession *dearest_item(const client *c) {
    const possession *dearest = NULL;
    EACH (const possession, one, c->character->items) {
        bool dearer = !dearest || item_kinds[one->kind].traits.value > item_kinds[dearest->kind].traits.value;
        if (dearer && !stays_at_death(one)) dearest = one;
    }
    return dearest;
}

static void lose_belongings(client *c) {
    arena *memory = &c->realm->memory;
    saved_character *who = c->character;
    uint32_t coins = who->sheet.level >= LEVEL_TO_LOSE_COINS ? inventory_count(c, ITEM_PYREAL) / 2 : 0;
    const char *losses = coins ? arena_format(memory, "%s Pyreals", text_grouped(memory, coins)) : NULL;
    inventory_spend(c, ITEM_PYREAL, coins);

    possessions left = {0};
    const possession *lost = who->sheet.level >= LEVEL_TO_LOSE_ITEMS ? dearest_item(c) : NULL;
    if (lost) {
        const char *name = item_descriptions_name(c->realm, lost->kind);
        losses = losses ? arena_format(memory, "%s and your %s", losses, name)
                        : arena_format(memory, "your %s", name);
        client_send_event(c, item_removed, .id = lost->guid);
        possessions_move(&who->items, lost->guid, &left);
        inventory_changed(c);
    }
    if (losses) client_send_chat(c, CHAT_TYPE_BROADCAST, "You've lost %s!", losses);
    piles_leave_corpse(c, &left);
}

static void die(client *c, object_id killer) {
    realm *r = c->realm;
    saved_character *who = c->character;
    const char *name = village_objects[killer].name;
    client_send_event(c, player_died, .text = arena_format(&r->memory, "%s flattens you!", name));
    sight_broadcast_event(r, who->id, player_killed,
                          .text = arena_format(&r->memory, "%s flattens %s!", name, who->name),
                          .victim = who->id, .killer = village_guid(killer));
    sight_broadcast_event(r, who->id, motion_set, .id = who->id, .motion = MOTION_DEAD,
                          .counters = c->counters);
    actions_cancel(c);
    client_set_timer(c, TIMER_RECALL, NEVER);
    who->sheet.deaths++;
    sheet_send_int(c, PROPERTY_INT_NUM_DEATHS, who->sheet.deaths);
    effects_die(c);
    lose_belongings(c);
    client_set_timer(c, TIMER_REVIVAL, r->options.blow_wait);
}

// Whatever the character's health, so that the lesson takes as long at any level.
void combat_strike(client *c) {
    object_id monster = c->visible && !combat_is_dead(c) ? monster_in_reach(c) : NO_OBJECT;
    bool is_new = monster != c->attacker;
    c->attacker = monster;
    if (!monster) return;
    if (is_new)
        client_send_event(c, property_set,
                          .property = {.type = PROPERTY_INSTANCE_ID,
                                       .key = PROPERTY_INSTANCE_ID_CURRENT_ATTACKER,
                                       .id = village_guid(monster)});
    uint32_t most = sheet_value(c, STAT_VITAL, VITAL_ID_MAX_HEALTH),
             health = sheet_vital(c, VITAL_ID_MAX_HEALTH);
    uint32_t damage = most / BLOWS_TO_KILL + 3;
    sheet_set_vital(c, VITAL_ID_MAX_HEALTH, health > damage ? health - damage : 0);
    if (combat_is_dead(c)) {
        die(c, monster);
        return;
    }
    client_send_event(c, player_hit, .attacker = village_objects[monster].name,
                      .damage_type = DAMAGE_BLUDGEON, .fraction = (double)damage / most, .damage = damage,
                      .body_part = BODY_PART_CHEST);
    combat_notice(c);
}

void combat_revive(client *c) {
    c->attacker = NO_OBJECT;
    portals_teleport_home(c);
    sight_broadcast_event(c->realm, c->character->id, motion_set, .id = c->character->id,
                          .motion = MOTION_STANDING, .counters = c->counters);
    sheet_fill_vitals(c, revived_share);
}
