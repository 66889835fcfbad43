#include "scripts/cli/object_search.h"

#include "common/base/text.h"
#include "common/rules/inventory.h"
#include "common/rules/item_text.h"
#include "common/rules/surroundings.h"
#include "scripts/cli/follow.h"

static const seconds NAME_TIMEOUT = 2; // what was just named to the player may be described a moment later

typedef struct {
    const object_search *wanted;
    arena memory;
    const world_object *exact, *partial;
    const world_object *other_partial; // one with a different name
} matches;

static bool is_named(matches *found, const world_object *object) {
    const char *name = found->wanted->name;
    uint32_t id;
    if (text_compare_folded(object->name, name) == 0 || (text_to_u32(name, &id) && id == object->id))
        return true;
    return object->stack > 1 && text_compare_folded(item_plural(object, &found->memory), name) == 0;
}

static void consider(matches *found, const world_object *object) {
    const object_search *wanted = found->wanted;
    if (found->exact || object->id == wanted->except) return;
    if (is_named(found, object)) found->exact = object;
    if (!wanted->name[0] || !text_contains_folded(object->name, wanted->name)) return;
    if (!found->partial) found->partial = object;
    if (strcmp(found->partial->name, object->name) != 0) found->other_partial = object;
}

static void consider_items(matches *found, item_list list, bool worn) {
    for (size_t i = 0; i < list.count; i++)
        if ((list.items[i]->wielder != 0) == worn) consider(found, list.items[i]);
}

static matches search(const app_state *s, const object_search *wanted) {
    matches found = {.wanted = wanted};
    item_list carried = inventory_list(s, NULL, &found.memory);
    if (wanted->places & SEARCH_PACKED) consider_items(&found, carried, false);
    if (wanted->places & SEARCH_WORN) consider_items(&found, carried, true);
    if (wanted->places & SEARCH_CONTAINER)
        consider_items(&found, inventory_contents(s, s->container->id, &found.memory), false);
    if (wanted->places & SEARCH_WARES)
        EACH (const ware, w, s->shop->wares) consider(&found, &w->item);
    seen_objects nearby =
        wanted->places & SEARCH_NEARBY ? surroundings_nearby(s, &found.memory) : (seen_objects){0};
    EACH (const seen_object, seen, nearby) consider(&found, seen->object);
    arena_free(&found.memory);
    return found;
}

bool object_search_matches(const app_state *s, object_search wanted) {
    matches found = search(s, &wanted);
    return found.exact || found.partial;
}

static bool has_match(const app_state *s, const void *wanted) {
    return object_search_matches(s, *(const object_search *)wanted);
}

// An action that is still walking to its target is stopped by the next.
static bool can_act(const app_state *s, const void *unused) {
    return s->player->walk || follow_is_idle(s, unused);
}

bool object_search_require_world(invocation *inv, failure *why) {
    if (!remote_wait(inv, can_act, NULL, "the character's last action", why)) return false;
    if (bus_state(inv->bus)->connection->phase == PHASE_WORLD) return true;
    return failed(why, "no character is in the world; `arwic enter NAME` enters it");
}

static void explain_absence(const object_search *wanted, failure *why) {
    const char *where = "carried", *lister = "inventory";
    if (wanted->places == SEARCH_WARES) {
        where = "for sale";
        lister = "shop";
    } else if (wanted->places & SEARCH_NEARBY) {
        where = wanted->places & SEARCH_CARRIED ? "nearby or carried" : "nearby";
        lister = "nearby";
    }
    failure_set(why, "nothing %s%s is called '%s'; `arwic %s` lists what is", wanted->except ? "else " : "",
                where, wanted->name, lister);
}

const world_object *object_search_find(invocation *inv, object_search wanted, failure *why) {
    if (wanted.places != SEARCH_WARES) follow_wait_briefly(inv, has_match, &wanted, NAME_TIMEOUT);
    matches found = search(bus_state(inv->bus), &wanted);
    if (found.exact) return found.exact;
    if (!found.partial)
        explain_absence(&wanted, why);
    else if (found.other_partial)
        failure_set(why, "'%s' could be %s or %s", wanted.name, found.partial->name,
                    found.other_partial->name);
    else if (wanted.to_lose)
        failure_set(why, "nothing carried is called '%s'; to %s %s, write its whole name", wanted.name,
                    wanted.to_lose, found.partial->name);
    else
        return found.partial;
    return NULL;
}
