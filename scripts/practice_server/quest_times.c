// The time left on a quest's wait and on its time limit.
#include "scripts/practice_server/quest_times.h"

seconds quest_times_wait_left(const client *c, quest_id id) {
    seconds finished = c->character->quests[id].finished;
    seconds wait = village_quests[id].wait ? village_quests[id].wait : c->realm->options.repeat_wait;
    return finished ? wait - (realm_unix_time(c->realm) - finished) : 0;
}

seconds quest_times_limit_left(const client *c, quest_id id) {
    seconds limit = village_quests[id].time_limit;
    return limit ? limit - (realm_unix_time(c->realm) - c->character->quests[id].started) : NEVER;
}
