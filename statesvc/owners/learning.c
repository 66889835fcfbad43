// Teaches the gazetteer what play shows: who stands where, what shops sell, and where portals and recalls
// lead. It comes before the owners that forget the world at a teleport or a logoff.
#include "common/rules/place.h"
#include "common/rules/shop.h"
#include "common/rules/ware_contract.h"
#include "proto/bus/codes.h"
#include "statesvc/owners/entry.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/recall.h"
#include "statesvc/owners/world.h"

static const seconds SIGHTINGS_DELAY = 2; // a town arrives all at once, and is one write
static const seconds USE_EXPLAINS = 30, TOUCH_EXPLAINS = 3, RECALL_EXPLAINS = 60;
static const double TOUCH_METRES = 2.5, USE_METRES = 8, LONGEST_STRIDE = 25;

static void write_gazetteer(machine *m, gazetteer learned) {
    const connection_state *c = m->state->connection;
    const message *write =
        request_of(write_gazetteer, .server = c->server, .character_id = c->character, .learned = learned);
    save_queue_add(&m->saves, &(save_desc){.target = SAVE_LEDGER, .save = write});
}

static void write_landmark(machine *m, landmark mark) {
    write_gazetteer(m, (gazetteer){.landmarks = {&mark, 1}});
}

static void write_recall(machine *m, recall_place to, place where) {
    write_gazetteer(m, (gazetteer){.recalls = {&(known_recall){.to = to, .place = where}, 1}});
}

// Sightings.

static bool landmark_of(const world_object *o, landmark *out) {
    if (!o || !o->place.cell || o->container || o->wielder) return false;
    if (o->description & OBJECT_DESCRIPTION_HIDDEN || o->class_id == WEENIE_CLASS_SUMMONED_PORTAL)
        return false;
    *out = (landmark){.name = o->name, .id = guid_is_static(o->id) ? o->id : 0, .place = o->place};
    if (o->kind == OBJECT_PORTAL)
        out->kind = LANDMARK_PORTAL;
    else if (o->description & OBJECT_DESCRIPTION_LIFESTONE)
        out->kind = LANDMARK_LIFESTONE;
    else if (o->description & OBJECT_DESCRIPTION_VENDOR)
        out->kind = LANDMARK_VENDOR;
    else
        return o->kind == OBJECT_NPC;
    return true;
}

static void write_sightings(machine *m) {
    const app_state *s = m->state;
    if (s->learning->sightings_due == 0) return;
    STATE_EDIT(m->state, learning, next.sightings_due = 0);
    landmark *marks = arena_take(&m->scratch, s->objects.count, sizeof *marks);
    size_t count = 0;
    for (size_t i = 0; i < s->objects.count; i++) count += landmark_of(s->objects.rows[i], &marks[count]);
    if (count) write_gazetteer(m, (gazetteer){.landmarks = {marks, count}});
}

static void note_sighting(machine *m, const object_created_event *created) {
    bool may_be_landmark =
        created->item_type & ITEM_TYPE_PORTAL ||
        created->description & (OBJECT_DESCRIPTION_LIFESTONE | OBJECT_DESCRIPTION_VENDOR) ||
        (created->item_type & ITEM_TYPE_CREATURE &&
         !(created->description & (OBJECT_DESCRIPTION_ATTACKABLE | OBJECT_DESCRIPTION_PLAYER)));
    if (may_be_landmark && m->state->learning->sightings_due == 0)
        STATE_EDIT(m->state, learning, next.sightings_due = m->entry->at + SIGHTINGS_DELAY);
}

// The wares come again after each deal, with nothing new.
static void learn_shop(machine *m, const shop_opened_event *shop) {
    landmark vendor;
    dat_set *data = entry_game_data(m, NULL);
    if (!data || shop->vendor == m->state->shop->vendor) return;
    if (!landmark_of(world_find_object(m, shop->vendor), &vendor)) return;
    contract_names names = ware_contract_names(dat_get_contracts(data, NULL), &m->scratch);
    contract_sale *sales = arena_take(&m->scratch, shop->wares.count, sizeof *sales);
    EACH (const ware, w, shop->wares) {
        const dat_contract *contract = ware_contract_find(&names, &w->item);
        if (!contract) continue;
        sales[vendor.sales.count] =
            (contract_sale){.contract = contract->id,
                            .price = (uint32_t)fmin((double)shop_price(&shop->terms, w, 1), UINT32_MAX),
                            .currency = shop->terms.currency_name};
        vendor.sales.count++;
    }
    vendor.sales.items = sales;
    vendor.shop_seen = true;
    write_landmark(m, vendor);
}

// Passages. The server does not say what caused a teleport, so it is put down to what came just before.

static void expect_portal(machine *m, const world_object *portal, seconds within) {
    landmark mark;
    if (!portal || portal->kind != OBJECT_PORTAL) return;
    bool lasting = landmark_of(portal, &mark);
    STATE_EDIT(m->state, learning, next.passage = lasting ? PASSAGE_PORTAL : PASSAGE_NONE,
               next.portal = lasting ? mark : (landmark){0}, next.expires = m->entry->at + within);
}

static void expect_recall(machine *m, recall_place to) {
    STATE_EDIT(m->state, learning, next.passage = PASSAGE_RECALL, next.recall = to,
               next.expires = m->entry->at + RECALL_EXPLAINS);
}

// The server sets off a portal that lies on the line between two reports.
static void note_stride(machine *m, const place *to) {
    const app_state *s = m->state;
    const world_object *nearest = NULL;
    double least = TOUCH_METRES;
    if (!place_can_compare(&s->player->place, to) || place_distance(&s->player->place, to) > LONGEST_STRIDE)
        return;
    for (size_t i = 0; i < s->objects.count; i++) {
        const world_object *o = s->objects.rows[i];
        if (o->kind != OBJECT_PORTAL || !o->place.cell) continue;
        double metres = place_distance_to_line(&o->place, &s->player->place, to);
        if (metres >= least) continue;
        least = metres;
        nearest = o;
    }
    if (!s->recall->active) expect_portal(m, nearest, TOUCH_EXPLAINS);
}

static bool explains_teleport(const machine *m) {
    const app_state *s = m->state;
    const learning_state *l = s->learning;
    if (l->passage == PASSAGE_NONE || m->entry->at > l->expires) return false;
    if (l->passage == PASSAGE_RECALL) return s->recall->active || s->danger->dead;
    bool touched = l->expires - m->entry->at <= TOUCH_EXPLAINS;
    return place_distance(&s->player->place, &l->portal.place) <= (touched ? LONGEST_STRIDE : USE_METRES);
}

static void arrive(machine *m, place where) {
    landmark portal = m->state->learning->portal;
    portal.destination = where;
    if (m->state->learning->passage == PASSAGE_PORTAL)
        write_landmark(m, portal);
    else
        write_recall(m, m->state->learning->recall, where);
    STATE_EDIT(m->state, learning, next.passage = PASSAGE_NONE, next.in_transit = false);
}

static void follow_passage(machine *m, const message *entry) {
    const app_state *s = m->state;
    if (s->learning->in_transit) {
        if (entry->type != EVENT_object_moved || entry->object_moved->id != s->player->id) return;
        const object_moved_event *moved = entry->object_moved;
        if (moved->counters.teleport != s->player->counters.teleport &&
            isfinite(moved->place.x + moved->place.y + moved->place.z))
            arrive(m, moved->place);
        return;
    }
    switch (entry->type) {
    case EVENT_use_sent: expect_portal(m, world_find_object(m, entry->use_sent->id), USE_EXPLAINS); break;
    case EVENT_position_sent: note_stride(m, &entry->position_sent->place); break;
    case EVENT_recall_sent: expect_recall(m, entry->recall_sent->to); break;
    case EVENT_player_died: expect_recall(m, RECALL_LIFESTONE); break;
    case EVENT_teleported: STATE_EDIT(m->state, learning, next.in_transit = explains_teleport(m)); break;
    default: break;
    }
}

static void apply(machine *m, const message *entry) {
    if (!phase_in_world(m) || !entry_may(m)->persist) return;
    seconds due = m->state->learning->sightings_due;
    if (entry->at >= due || entry_may_end_stay(entry->type)) write_sightings(m);
    if (entry->type == EVENT_object_created) note_sighting(m, entry->object_created);
    if (entry->type == EVENT_shop_opened) learn_shop(m, entry->shop_opened);
    if (recall_confirms_binding(m)) write_recall(m, RECALL_LIFESTONE, m->state->player->place);
    follow_passage(m, entry);
}

static void reset(machine *m) { state_clear(m->state, PART_learning); }

static seconds countdown(const app_state *s) {
    bool may_write = permissions_of(s->connection, ORIGIN_LIVE)->persist;
    return may_write ? stamp_or_never(s->learning->sightings_due) : NEVER;
}

const owner learning_owner = {.apply = apply, .reset = reset, .countdown = countdown};
