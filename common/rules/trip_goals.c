#include "common/rules/trip_goals.h"

#include "common/base/text.h"
#include "common/rules/goal.h"

static landmark_list landmarks_where(const gazetteer *known, const char *name, bool whole, arena *memory) {
    landmark_list found = {.items = arena_take(memory, known->landmarks.count, sizeof(const landmark *))};
    EACH (const landmark, mark, known->landmarks) {
        bool fits =
            whole ? text_compare_folded(mark->name, name) == 0 : text_contains_folded(mark->name, name);
        if (!fits) continue;
        found.items[found.count] = mark;
        found.count++;
    }
    return found;
}

landmark_list trip_goals_landmarks_named(const gazetteer *known, const char *name, arena *memory) {
    landmark_list found = landmarks_where(known, name, true, memory);
    return found.count ? found : landmarks_where(known, name, false, memory);
}

const contract_sale *trip_goals_sale_of(const landmark *vendor, uint32_t contract) {
    EACH (const contract_sale, sale, vendor->sales)
        if (sale->contract == contract) return sale;
    return NULL;
}

static trip_goals goals_at(landmark_list marks, arena *memory) {
    trip_goal *goals = arena_take(memory, marks.count, sizeof *goals);
    for (size_t i = 0; i < marks.count; i++)
        goals[i] = (trip_goal){
            .name = marks.items[i]->name, .id = marks.items[i]->id, .place = marks.items[i]->place};
    return (trip_goals){goals, marks.count};
}

static trip_goals one_goal(trip_goal only, arena *memory) {
    trip_goal *kept = arena_take(memory, 1, sizeof *kept);
    *kept = only;
    return (trip_goals){kept, 1};
}

static bool goals_named(const gazetteer *known, const char *name, trip_goals *out, arena *memory,
                        failure *why) {
    landmark_list marks = trip_goals_landmarks_named(known, name, memory);
    if (!marks.count) return failed(why, "none of your characters has seen \"%s\" on this server", name);
    for (size_t i = 1; i < marks.count; i++)
        if (text_compare_folded(marks.items[i]->name, marks.items[0]->name) != 0)
            return failed(why, "\"%s\" could be %s or %s", name, marks.items[0]->name, marks.items[i]->name);
    *out = goals_at(marks, memory);
    return true;
}

static bool sellers_of(const gazetteer *known, const contract_row *row, trip_goals *out, arena *memory,
                       failure *why) {
    landmark_list sellers = {.items = arena_take(memory, known->landmarks.count, sizeof(const landmark *))};
    EACH (const landmark, mark, known->landmarks) {
        if (!trip_goals_sale_of(mark, row->id)) continue;
        sellers.items[sellers.count] = mark;
        sellers.count++;
    }
    *out = goals_at(sellers, memory);
    return sellers.count || failed(why, "no shop that your characters have opened sells %s", row->name.text);
}

// Servers move people, so where the contact has been seen counts for more than the game data.
static bool contact_of(const gazetteer *known, const contract_row *row, trip_goals *out, arena *memory,
                       failure *why) {
    const char *name = arena_format(memory, "%s", row->contact[0] ? row->contact : "the contact");
    landmark_list seen = landmarks_where(known, row->contact, true, memory);
    for (size_t i = 0; i < seen.count; i++)
        if (place_is_near_landblock(&seen.items[i]->place, &row->contact_place)) {
            *out = goals_at((landmark_list){&seen.items[i], 1}, memory);
            return true;
        }
    *out = seen.count && !row->contact_place.cell
               ? goals_at(seen, memory)
               : one_goal((trip_goal){.name = name, .place = row->contact_place}, memory);
    return out->items[0].place.cell || failed(why, "the game data does not say where %s is", name);
}

static bool goals_of_contract(const trip_knowledge *k, const trip_wish *wish, trip_goals *out, arena *memory,
                              failure *why) {
    const dat_contract *entry = dat_contract_find(k->contracts, wish->contract);
    if (!entry) return failed(why, "the game data has no contract %u", wish->contract);
    const held_contract *held = state_find(k->state, PART_contracts, wish->contract);
    const held_contract fresh = {.id = wish->contract, .stage = STAGE_AVAILABLE};
    contract_row row = contract_describe(held ? held : &fresh, entry, k->now);
    if (wish->site == SITE_SELLER) return sellers_of(k->known, &row, out, memory, why);
    bool to_area = wish->site == SITE_NEXT ? goal_is_quest_area(&row) : wish->site == SITE_QUEST_AREA;
    if (!to_area) return contact_of(k->known, &row, out, memory, why);
    *out = one_goal((trip_goal){.name = "the quest area", .place = row.quest_place}, memory);
    return row.quest_place.cell || failed(why, "the game data has no quest area for %s", row.name.text);
}

bool trip_goals_of(const trip_knowledge *k, const trip_wish *wish, trip_goals *out, arena *memory,
                   failure *why) {
    if (wish->contract) return goals_of_contract(k, wish, out, memory, why);
    if (!wish->place.cell) return goals_named(k->known, wish->name, out, memory, why);
    const char *name = wish->name[0]
                           ? wish->name
                           : arena_format(memory, "%s", contract_location_text(wish->place.cell).text);
    *out = one_goal((trip_goal){.name = name, .place = wish->place, .any_height = wish->any_height}, memory);
    return true;
}
