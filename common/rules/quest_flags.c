#include "common/rules/quest_flags.h"

#include <ctype.h>
#include <strings.h>

#include "common/rules/contract_text.h"

enum { NAME_CAPACITY = 256 };

// ACE's TimeSpan.MaxValue in seconds, which it sends for "never"; and negated, for "over".
static const seconds FOREVER = 922337203685.4775;

// FNV-1a.
static uint32_t hash_of(const char *name) {
    uint32_t hash = 2166136261u;
    for (const char *c = name; *c; c++) hash = (hash ^ (uint32_t)tolower((unsigned char)*c)) * 16777619u;
    return hash;
}

// Names whose hashes collide take the keys that follow.
uint32_t quest_flags_key(const app_state *s, const char *name) {
    for (uint32_t key = hash_of(name);; key++) {
        const quest_flag *row = state_find(s, PART_flags, key);
        if (!row || strcasecmp(row->name, name) == 0) return key;
    }
}

const quest_flag *quest_flags_find(const app_state *s, const char *name) {
    return state_find(s, PART_flags, quest_flags_key(s, name));
}

seconds quest_flags_ready_at(const quest_flag *flag) {
    bool at_maximum = flag->maximum > -1 && flag->count >= flag->maximum;
    return flag->undefined || at_maximum ? NEVER : flag->changed_at + flag->wait;
}

seconds quest_flags_server_time(const quests_state *quests, seconds now, seconds otherwise) {
    return quests->server_time != 0 ? quests->server_time + (now - quests->server_time_at) : otherwise;
}

static const quest_flag *find_in_state(const void *user, const char *name) {
    return quest_flags_find(user, name);
}

flag_source quest_flags_of_state(const app_state *s) {
    return (flag_source){.user = s, .find = find_in_state};
}

static bool is_blank(const char *name) { return !name[strspn(name, " \t")]; }

// The contract table may follow a name with '@' and a comment.
static const quest_flag *held_flag(flag_source flags, const char *written) {
    char name[NAME_CAPACITY];
    size_t length = strcspn(written, "@");
    if (is_blank(written) || length >= sizeof name) return NULL;
    for (size_t i = 0; i < length; i++) name[i] = (char)tolower((unsigned char)written[i]);
    name[length] = '\0';
    return flags.find(flags.user, name);
}

static seconds time_left(const quest_flag *flag, seconds server_time) {
    seconds ready_at = quest_flags_ready_at(flag);
    if (ready_at == NEVER) return FOREVER;
    return ready_at > server_time ? ready_at - server_time : -FOREVER;
}

static bool names_a_flag(const dat_contract *c) {
    const char *names[] = {c->flag_started,  c->flag_stamped,  c->flag_timer,
                           c->flag_progress, c->flag_finished, c->flag_repeat_time};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (!is_blank(names[i])) return true;
    return false;
}

bool quest_flags_derive(const dat_contract *contract, flag_source flags, seconds server_time, tracker *out) {
    *out = (tracker){.id = contract->id, .version = contract->version, .stage = STAGE_AVAILABLE};
    const quest_flag *timer = held_flag(flags, contract->flag_timer);
    const quest_flag *progress = held_flag(flags, contract->flag_progress);
    const quest_flag *repeat = held_flag(flags, contract->flag_repeat_time);
    if (held_flag(flags, contract->flag_started) || held_flag(flags, contract->flag_stamped) || timer ||
        progress)
        out->stage = STAGE_IN_PROGRESS;
    if (timer) out->done_in = time_left(timer, server_time);
    if (progress && progress->count > 0) out->stage = STAGE_COUNTER + (uint32_t)progress->count;

    // Once the wait is over, having finished the quest before no longer counts.
    if (repeat) out->repeats_in = time_left(repeat, server_time);
    bool done = repeat ? out->repeats_in > 0 : held_flag(flags, contract->flag_finished) != NULL;
    if (done) out->stage = STAGE_DONE;
    return names_a_flag(contract);
}
