#include "uiproc/map/contents.h"

#include "common/base/clock.h"
#include "common/base/text.h"
#include "common/rules/obstacles.h"
#include "common/rules/surroundings.h"
#include "common/store/gazetteer.h"
#include "common/store/ledger.h"
#include "proto/bus/codes.h"
#include "uiproc/skin/theme.h"

static const double SAME_SPOT_METRES = 30;
static const seconds LEDGER_LIFE = 60; // other characters' waits end without a word

static bool is_own_corpse(const app_state *s, const world_object *o) {
    static const char prefix[] = "Corpse of ";
    if (!(o->description & OBJECT_DESCRIPTION_CORPSE) || strncmp(o->name, prefix, strlen(prefix)) != 0)
        return false;
    const char *whose = o->name + strlen(prefix), *own = s->connection->character_name;
    return strcmp(whose + (*whose == '+'), own + (*own == '+')) == 0;
}

static map_marker_kind kind_of(const app_state *s, const world_object *o) {
    if (o->description & OBJECT_DESCRIPTION_VENDOR) return MARKER_VENDOR;
    if (o->description & OBJECT_DESCRIPTION_LIFESTONE) return MARKER_LIFESTONE;
    if (o->description & OBJECT_DESCRIPTION_DOOR) return MARKER_DOOR;
    switch (o->kind) {
    case OBJECT_NPC: return MARKER_NPC;
    case OBJECT_PLAYER: return MARKER_PLAYER;
    case OBJECT_CREATURE: return MARKER_CREATURE;
    case OBJECT_PORTAL: return MARKER_PORTAL;
    case OBJECT_THING: break;
    }
    return is_own_corpse(s, o) ? MARKER_CORPSE : MARKER_THING;
}

static void add_objects(map_marker_list *to, const app_state *s) {
    bool corpse_in_sight = false;
    for (size_t i = 0; i < s->objects.count; i++) {
        const world_object *o = s->objects.rows[i];
        if (!surroundings_is_in_sight(s, o)) continue;
        map_marker_kind kind = kind_of(s, o);
        if (kind == MARKER_CORPSE && place_is_outdoors(&o->place)) corpse_in_sight = true;
        vector_push(to, (map_marker){.kind = kind,
                                     .place = o->place,
                                     .name = o->name,
                                     .object = o->id,
                                     .selected = o->id == s->view->object,
                                     .quiet = kind == MARKER_DOOR && !obstacles_is_closed_door(o)});
    }
    if (s->sheet->corpse.cell && !corpse_in_sight)
        vector_push(to, (map_marker){.kind = MARKER_CORPSE,
                                     .place = s->sheet->corpse,
                                     .name = "Your last corpse",
                                     .quiet = true});
}

static color standing_color(contract_standing standing) {
    switch (standing) {
    case CONTRACT_IN_PROGRESS: return COLOR_GOLD;
    case CONTRACT_READY: return COLOR_GOOD;
    case CONTRACT_WAITING: return COLOR_INFO;
    case CONTRACT_DONE: break;
    }
    return COLOR_FAINT;
}

// `whose` is NULL for the character in play.
static void add_contract(map_marker_list *to, const contract_row *c, const char *whose, bool selected,
                         arena *memory) {
    const char *name = whose ? arena_format(memory, "%s: %s", whose, c->name.text) : c->name.text;
    map_marker m = {
        .contract = c->id, .tint = standing_color(c->standing), .selected = selected, .quiet = whose};
    if (c->contact_place.cell) {
        m.kind = MARKER_CONTACT;
        m.place = c->contact_place;
        m.name = *c->contact && !whose ? c->contact : name;
        vector_push(to, m);
    }
    if (c->quest_place.cell) {
        m.kind = MARKER_QUEST_AREA;
        m.place = c->quest_place;
        m.name = name;
        vector_push(to, m);
    }
}

// A contact who is in sight is one marker, where they stand.
static void join_contacts(map_marker_list *markers, size_t first_contract) {
    for (size_t i = first_contract; i < markers->count; i++) {
        map_marker *contact = &markers->items[i];
        for (size_t k = 0; contact->kind == MARKER_CONTACT && !contact->object && k < first_contract; k++) {
            const map_marker *seen = &markers->items[k];
            if (seen->kind != MARKER_NPC && seen->kind != MARKER_VENDOR) continue;
            if (text_compare_folded(seen->name, contact->name) != 0) continue;
            contact->place = seen->place;
            contact->object = seen->object;
            contact->selected |= seen->selected;
        }
    }
    size_t kept = 0;
    for (size_t k = 0; k < markers->count; k++) {
        bool joined = false;
        for (size_t i = first_contract; k < first_contract && markers->items[k].object && i < markers->count;
             i++)
            joined |= markers->items[i].object == markers->items[k].object;
        if (joined) continue;
        markers->items[kept] = markers->items[k];
        kept++;
    }
    markers->count = kept;
}

static void list_live(map_contents *c, const app_state *s, const dat_contract_table *table, seconds now) {
    arena_reset(&c->live_memory);
    c->live.count = 0;
    c->selected_contract = s->panel->selected;
    if (s->player->place.cell)
        vector_push(&c->live, (map_marker){.kind = MARKER_CHARACTER, .place = s->player->place, .name = ""});
    const map_mark *mark = &s->map->view.mark;
    if (mark->at.cell)
        vector_push(&c->live, (map_marker){.kind = MARKER_MARK,
                                           .place = place_of_waypoint(&mark->at),
                                           .name = mark->name,
                                           .selected = true,
                                           .any_height = mark->any_height});
    add_objects(&c->live, s);
    size_t first_contract = c->live.count;
    contract_rows contracts = contract_list(s, NULL, table, now, &c->live_memory);
    EACH (const contract_row, row, contracts)
        add_contract(&c->live, row, NULL, row->id == s->panel->selected, &c->live_memory);
    join_contacts(&c->live, first_contract);
}

static void add_other_characters(map_contents *c, const app_state *s) {
    seconds now = clock_wall();
    ledger all = ledger_select(&(ledger_filter){.server = s->connection->server, .held = true}, now,
                               &c->stored_memory);
    EACH (const ledger_row, row, all) {
        if (row->character->id == s->connection->character) continue;
        contract_row *described = arena_take(&c->stored_memory, 1, sizeof *described);
        *described = ledger_describe(row, now);
        add_contract(&c->remembered, described, row->character->name, false, &c->stored_memory);
    }
}

// The board reports a database that cannot be read; the map does without it.
static void list_remembered(map_contents *c, const app_state *s) {
    static const map_marker_kind kinds[] = {[LANDMARK_NPC] = MARKER_NPC,
                                            [LANDMARK_VENDOR] = MARKER_VENDOR,
                                            [LANDMARK_LIFESTONE] = MARKER_LIFESTONE,
                                            [LANDMARK_PORTAL] = MARKER_PORTAL};
    arena_reset(&c->stored_memory);
    c->remembered.count = 0;
    if (!s->connection->live) return;
    gazetteer known = {0};
    gazetteer_read(s->connection->server, s->connection->character, &known, &c->stored_memory, NULL);
    EACH (const landmark, l, known.landmarks)
        vector_push(&c->remembered, (map_marker){.kind = kinds[l->kind],
                                                 .place = l->place,
                                                 .name = l->name,
                                                 .number = (uint32_t)c->remembered.count,
                                                 .quiet = true});
    if (s->map->view.all_characters) add_other_characters(c, s);
}

void map_contents_update(map_contents *c, const app_state *s, const dat_contract_table *table, seconds now) {
    static const state_part parts[] = {PART_objects, PART_player, PART_view,  PART_contracts,
                                       PART_panel,   PART_map,    PART_sheet, PART_connection};
    bool all = s->map->view.all_characters, stale = now >= c->stale_at;
    uint64_t stored = 2 * (s->storage->version + s->versions[PART_connection] + 1) + all, live = 1;
    for (size_t i = 0; i < COUNT_OF(parts); i++) live += s->versions[parts[i]];
    if (stored != c->stored_version || (all && stale)) list_remembered(c, s);
    if (stale) c->stale_at = now + LEDGER_LIFE;
    if (live != c->live_version) list_live(c, s, table, now);
    c->stored_version = stored;
    c->live_version = live;
}

void map_contents_free(map_contents *c) {
    vector_free(&c->live);
    vector_free(&c->remembered);
    arena_free(&c->live_memory);
    arena_free(&c->stored_memory);
}

bool map_contents_is_in_sight(const map_contents *c, const map_marker *remembered) {
    EACH (const map_marker, seen, c->live) {
        if (!seen->object || !place_is_near_landblock(&seen->place, &remembered->place)) continue;
        if (strcmp(seen->name, remembered->name) == 0 &&
            place_distance(&seen->place, &remembered->place) < SAME_SPOT_METRES)
            return true;
    }
    return false;
}

// Lower is better, and infinite is no fit.
static double misfit(const map_marker *m, const place *here, const char *name) {
    const double elsewhere = 1e6;
    if (m->kind == MARKER_MARK || !text_contains_folded(m->name, name)) return INFINITY;
    double away = place_can_compare(here, &m->place) ? place_distance(here, &m->place) : elsewhere;
    return away + (m->object ? 0 : SAME_SPOT_METRES) +
           (text_compare_folded(m->name, name) ? 2 * elsewhere : 0);
}

const map_marker *map_contents_find(const map_contents *c, const app_state *s, const char *name) {
    const map_marker_list *lists[] = {&c->live, &c->remembered};
    const map_marker *best = NULL;
    double least = INFINITY;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        EACH (const map_marker, m, *lists[i]) {
            double score = misfit(m, &s->player->place, name);
            if (!(score < least)) continue;
            least = score;
            best = m;
        }
    }
    return best;
}
