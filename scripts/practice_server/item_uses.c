#include "scripts/practice_server/item_uses.h"

#include "scripts/practice_server/doors.h"
#include "scripts/practice_server/effects.h"
#include "scripts/practice_server/inventory.h"
#include "scripts/practice_server/item_descriptions.h"
#include "scripts/practice_server/sheet.h"
#include "scripts/practice_server/sight.h"
#include "scripts/practice_server/trackers.h"

enum { PAGE_LENGTH = 1000, SKILL_ID_HEALING = 21 };

void item_uses_show_text(client *c, uint32_t guid, const char *const *texts, const char *author) {
    size_t count = 0;
    while (texts[count]) count++;
    book_page *pages = arena_take(&c->realm->memory, count, sizeof *pages);
    for (size_t i = 0; i < count; i++)
        pages[i] = (book_page){.author = author, .included = true, .text = texts[i]};
    client_send_event(c, book_opened, .id = guid, .max_pages = (uint32_t)count,
                      .max_page_length = PAGE_LENGTH, .pages = {pages, count}, .scribe = author);
}

// As on ACE, it is used up even if the character holds the contract.
static void take_on(client *c, possession *used) {
    if (!trackers_add(c, c->realm->quest_contracts[item_kinds[used->kind].contract])) return;
    client_send_chat(c, CHAT_TYPE_BROADCAST, "%s accepted. It is now among your contracts.",
                     item_descriptions_name(c->realm, used->kind));
    inventory_set_count(c, used, 0);
}

static uint32_t restore(client *c, const appraisal *by) {
    uint32_t vital = by->restored_vital - 1, before = sheet_vital(c, vital);
    sheet_set_vital(c, vital, before + (uint32_t)by->restored);
    return sheet_vital(c, vital) - before;
}

static void consume(client *c, possession *used) {
    const item_kind *kind = &item_kinds[used->kind];
    if (kind->traits.spell)
        effects_cast(c, kind->traits.spell, kind->name);
    else
        client_send_chat(c, CHAT_TYPE_BROADCAST, "The %s restores %u points of your Stamina.", kind->name,
                         restore(c, &kind->appraisal));
    inventory_set_count(c, used, used->count - 1);
}

void item_uses_use(client *c, possession *used) {
    const item_kind *kind = &item_kinds[used->kind];
    bool eaten = kind->description & OBJECT_DESCRIPTION_FOOD;
    if (eaten) client_send_event(c, use_done, .code = 0); // ACE's effect comes at the end of a gesture
    if (kind->traits.cooldown && !effects_start_cooldown(c, used))
        client_send_event(c, transient_text, .text = "You have used this item too recently");
    else if (kind->contract)
        take_on(c, used);
    else if (kind->pages)
        item_uses_show_text(c, used->guid, kind->pages, kind->appraisal.scribe);
    else if (eaten || kind->traits.spell)
        consume(c, used);
    else
        client_send_event(c, transient_text, .text = "Nothing comes of it.");
    if (!eaten) client_send_event(c, use_done, .code = 0);
}

static void wear_out(client *c, possession *used) {
    if (used->uses <= 1) {
        inventory_set_count(c, used, 0);
        return;
    }
    used->uses--;
    client_send_event(
        c, property_set, .object = used->guid,
        .property = {.type = PROPERTY_INT, .key = PROPERTY_INT_STRUCTURE, .integer = (int32_t)used->uses});
    client_mark_changed(c);
}

static const char *uses_left_after(client *c, const possession *used) {
    if (used->uses <= 1) return "is used up";
    return arena_format(&c->realm->memory, "has %u use%s left", used->uses - 1, used->uses == 2 ? "" : "s");
}

// These two give the code for the UseDone.
static uint32_t unlock(client *c, possession *key, object_id door) {
    if (!village_objects[door].locked) return WEENIE_ERROR_YOU_CANNOT_LOCK_OR_UNLOCK_THAT;
    if (item_kinds[key->kind].unlocks != door) return WEENIE_ERROR_KEY_DOESNT_FIT_THIS_LOCK;
    if (!doors_unlock(c->realm, door)) return WEENIE_ERROR_LOCK_ALREADY_UNLOCKED;
    client_send_chat(c, CHAT_TYPE_BROADCAST, "The %s has been unlocked.\nYour key %s.",
                     village_objects[door].name, uses_left_after(c, key));
    wear_out(c, key);
    return WEENIE_ERROR_NONE;
}

static uint32_t heal(client *c, possession *kit, uint32_t target) {
    const character_stat *skill = sheet_stat_of(c->character, STAT_SKILL, SKILL_ID_HEALING);
    if (!skill || skill->training < SKILL_TRAINED) return WEENIE_ERROR_YOU_ARENT_TRAINED_IN_HEALING;
    if (target != c->character->id) return WEENIE_ERROR_YOU_CANT_HEAL_THAT;
    if (sheet_vital(c, VITAL_ID_MAX_HEALTH) == sheet_value(c, STAT_VITAL, VITAL_ID_MAX_HEALTH)) {
        client_send_event(c, game_error, .code = WEENIE_ERROR_IS_AT_FULL_HEALTH,
                          .argument = c->character->name);
        return WEENIE_ERROR_NONE;
    }
    uint32_t healed = restore(c, &item_kinds[kit->kind].appraisal);
    client_send_chat(c, CHAT_TYPE_BROADCAST, "You heal yourself for %u Health points. Your kit %s.", healed,
                     uses_left_after(c, kit));
    wear_out(c, kit);
    return WEENIE_ERROR_NONE;
}

void item_uses_use_on(client *c, possession *used, uint32_t target) {
    uint32_t code = WEENIE_ERROR_NONE;
    if (item_kinds[used->kind].unlocks)
        code = unlock(c, used, sight_known_object(c, target));
    else if (item_kinds[used->kind].description & OBJECT_DESCRIPTION_HEALER)
        code = heal(c, used, target);
    else
        client_send_event(c, transient_text, .text = "Nothing comes of it.");
    client_send_event(c, use_done, .code = code);
}
