#include "scripts/practice_server/progress.h"

static const held_flag *flag_of(const client *c, quest_id id, flag_role role) {
    return registry_find(&c->character->flags, village_flag_name(id, role).text);
}

bool progress_has(const client *c, quest_id id, flag_role role) { return flag_of(c, id, role); }

uint32_t progress_count(const client *c, quest_id id, flag_role role) {
    const held_flag *flag = flag_of(c, id, role);
    return flag && flag->count > 0 ? (uint32_t)flag->count : 0;
}

void progress_set(client *c, quest_id id, flag_role role, uint32_t count) {
    registry_set(&c->character->flags, village_flag_name(id, role).text, (int32_t)count,
                 realm_unix_second(c->realm));
    store_mark_changed(&c->realm->store, c->character);
}

static void erase(client *c, quest_id id, flag_role role) {
    registry_erase(&c->character->flags, village_flag_name(id, role).text);
    store_mark_changed(&c->realm->store, c->character);
}

void progress_drop(client *c, quest_id id) {
    static const flag_role under_way[] = {FLAG_STARTED, FLAG_TIMER, FLAG_PROGRESS, FLAG_CAUGHT};
    for (size_t i = 0; i < COUNT_OF(under_way); i++) erase(c, id, under_way[i]);
}

void progress_start(client *c, quest_id id) {
    progress_drop(c, id);
    erase(c, id, FLAG_FINISHED);
    progress_set(c, id, FLAG_STARTED, 1);
    if (village_quests[id].time_limit) progress_set(c, id, FLAG_TIMER, 1);
    if (village_quests[id].goal) progress_set(c, id, FLAG_PROGRESS, 0);
}

void progress_finish(client *c, quest_id id) {
    progress_drop(c, id);
    progress_set(c, id, FLAG_FINISHED, 1);
    progress_set(c, id, FLAG_WAIT, progress_count(c, id, FLAG_WAIT) + 1);
}

static seconds time_left(const client *c, quest_id id, flag_role role) {
    return flag_table_time_left(flag_table_find_own(&c->realm->flags, id, role), &c->character->flags,
                                realm_unix_second(c->realm));
}

seconds progress_wait_left(const client *c, quest_id id) { return time_left(c, id, FLAG_WAIT); }

bool progress_is_late(const client *c, quest_id id) {
    return village_quests[id].time_limit && time_left(c, id, FLAG_TIMER) <= 0;
}
