#include "scripts/practice_server/piles.h"

#include "common/rules/place.h"
#include "scripts/practice_server/item_descriptions.h"
#include "scripts/practice_server/sight.h"

enum { CORPSE_CLASS = 21, CORPSE_CAPACITY = 120, CORPSE_PACKS = 10, PHYSICS_CORPSE = 0x414 };

static const seconds loose_life = 300, corpse_life = 3600, empty_corpse_life = 20, restock_wait = 30;
static const double viewing_range = 5; // metres

static pile *add(realm *r, pile new_pile) {
    pile *p = memory_allocate(1, sizeof *p);
    *p = new_pile;
    vector_push(&r->piles, p);
    return p;
}

static void discard(realm *r, pile *p) {
    for (size_t i = r->piles.count; i > 0; i--)
        if (r->piles.items[i - 1] == p) vector_remove(&r->piles, i - 1, 1);
    vector_free(&p->items);
    free(p);
}

void piles_add_chests(realm *r) {
    for (object_id id = NO_OBJECT + 1; id < OBJECT_COUNT; id++)
        if (village_objects[id].role == ROLE_CHEST)
            add(r,
                (pile){
                    .chest = id, .guid = village_guid(id), .place = r->objects[id].place, .ends_at = NEVER});
}

void piles_free(realm *r) {
    while (r->piles.count) {
        pile *p = r->piles.items[0];
        if (p->owner && p->items.count) {
            possessions_renumber(&p->owner->items, &r->next_guid);
            EACH (const possession, one, p->items) vector_push(&p->owner->items, *one);
            store_mark_changed(&r->store, p->owner);
        }
        discard(r, p);
    }
    vector_free(&r->piles);
}

seconds piles_step(realm *r) {
    seconds next = NEVER;
    for (size_t i = r->piles.count; i > 0; i--) {
        pile *p = r->piles.items[i - 1];
        if (p->viewer) continue;
        if (p->ends_at > r->now) {
            next = fmin(next, p->ends_at);
            continue;
        }
        sight_delete(r, p->guid);
        discard(r, p);
    }
    return next;
}

static void show_to_all(realm *r) {
    EACH_PLAYER (c, r) sight_look_around(c);
}

void piles_drop(client *c, possessions *from, uint32_t guid) {
    realm *r = c->realm;
    pile *p = add(r, (pile){.guid = guid, .place = c->character->place, .ends_at = r->now + loose_life});
    possessions_move(from, guid, &p->items);
    show_to_all(r);
}

void piles_leave_corpse(client *c, possessions *from) {
    realm *r = c->realm;
    add(r, (pile){.guid = realm_new_guid(r),
                  .owner = c->character,
                  .place = c->character->place,
                  .items = *from,
                  .ends_at = r->now + corpse_life});
    *from = (possessions){0};
    show_to_all(r);
}

pile *piles_find(const realm *r, uint32_t guid) {
    EACH (pile *, p, r->piles)
        if ((*p)->guid == guid) return *p;
    return NULL;
}

const char *piles_corpse_name(realm *r, const pile *p) {
    return arena_format(&r->memory, "Corpse of %s", p->owner->name);
}

static object_created_event corpse_description(realm *r, const pile *p) {
    return (object_created_event){.id = p->guid,
                                  .name = piles_corpse_name(r, p),
                                  .item_type = ITEM_TYPE_CONTAINER,
                                  .description = OBJECT_DESCRIPTION_OPENABLE | OBJECT_DESCRIPTION_STUCK |
                                                 OBJECT_DESCRIPTION_ATTACKABLE | OBJECT_DESCRIPTION_CORPSE,
                                  .use_radius = PILE_USE_RADIUS,
                                  .class_id = CORPSE_CLASS,
                                  .icon = ground_if_present(r, ICON_VITAE),
                                  .physics = PHYSICS_CORPSE,
                                  .model.setup = ground_if_present(r, SETUP_SACK),
                                  .traits = {.item_capacity = CORPSE_CAPACITY,
                                             .pack_capacity = CORPSE_PACKS,
                                             .usable = USABLE_VIEWED | USABLE_REMOTE}};
}

void piles_describe(client *to, const pile *p) {
    realm *r = to->realm;
    object_created_event e = p->owner ? corpse_description(r, p)
                                      : item_descriptions_of(r, possessions_find(&p->items, p->guid), 0);
    e.place = p->place;
    client_send(to, &(message){.type = EVENT_object_created, .body = &e});
}

static pile *open_to(const client *c) {
    EACH (pile *, p, c->realm->piles)
        if ((*p)->viewer == c) return *p;
    return NULL;
}

pile *piles_holding(const client *c, uint32_t item) {
    pile *open = open_to(c), *loose = piles_find(c->realm, item);
    if (open && possessions_find(&open->items, item)) return open;
    return loose && pile_is_loose(loose) && sight_knows(c, item) ? loose : NULL;
}

void piles_lift(client *c, pile *loose) {
    if (loose->viewer) client_send_event(loose->viewer, container_closed, .id = loose->guid);
    client_send_event(c, object_picked_up, .id = loose->guid);
    sight_forget(c, loose->guid);
    sight_delete(c->realm, loose->guid);
    discard(c->realm, loose);
}

static void move_lid(realm *r, const pile *p, bool open) {
    if (!p->chest) return;
    r->objects[p->chest].open = open;
    sight_broadcast_event(r, p->guid, motion_set, .id = p->guid,
                          .motion = open ? MOTION_OPEN : MOTION_CLOSED);
}

void piles_close(client *c) {
    realm *r = c->realm;
    pile *p = open_to(c);
    if (!p) return;
    p->viewer = NULL;
    p->restock_at = r->now + restock_wait;
    if (p->owner && !p->items.count) p->ends_at = r->now + empty_corpse_life;
    move_lid(r, p, false);
    client_send_event(c, container_closed, .id = p->guid);
}

void piles_close_if_left_behind(client *c) {
    const pile *p = open_to(c);
    if (p && place_distance(&p->place, &c->character->place) > viewing_range) piles_close(c);
}

static void restock(realm *r, pile *chest) {
    chest->items.count = 0;
    for (const item_stock *stock = village_objects[chest->chest].stock; stock->kind; stock++)
        vector_push(&chest->items, possessions_make(stock->kind, realm_new_guid(r), stock->count));
}

// The list of contents is in an earlier queue than the items, and overtakes them.
static void show_contents(client *c, pile *p) {
    piles_close(c);
    if (p->chest && p->restock_at <= c->realm->now) restock(c->realm, p);
    p->viewer = c;
    item_descriptions_send_contents(c, &p->items, pile_is_loose(p) ? p->guid : 0, p->guid);
    move_lid(c->realm, p, true);
    EACH (const possession, one, p->items)
        if (one->guid != p->guid) item_descriptions_send(c, one, p->guid);
}

void piles_use(client *c, pile *p) {
    const possession *loose = possessions_find(&p->items, p->guid);
    if (loose && !item_kind_is_pack(loose->kind)) return;
    if (p->viewer == c)
        piles_close(c);
    else if (p->owner && p->owner != c->character)
        client_send_event(c, transient_text, .text = "You may not loot another player's corpse.");
    else if (p->viewer)
        client_send_event(c, game_error, .code = WEENIE_ERROR_THE_IS_CURRENTLY_IN_USE,
                          .argument = loose ? item_kinds[loose->kind].name : village_objects[p->chest].name);
    else
        show_contents(c, p);
}
