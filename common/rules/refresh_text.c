#include "common/rules/refresh_text.h"

const server_entry *refresh_practice_realm(const app_state *s) {
    EACH (const server_entry, offered, s->setup->offered)
        if (offered->open) return offered;
    return NULL;
}

const char *refresh_warning(const app_state *own, bool all, bool can_log_in, arena *memory) {
    const connection_state *c = own->connection;
    bool logged_in = c->live && !c->relayed;
    const char *account = arena_format(memory, "the account '%s'", c->account);
    const char *whom = all ? "every account with a remembered password" : account;
    if (all && logged_in) whom = arena_format(memory, "%s, and of %s", account, whom);
    const char *text = arena_format(
        memory,
        "Arwic will enter the world as each character of %s. A login throws out any other client on its "
        "account. Accounts that Arwic knows to be playing are skipped, but it cannot see a game that does "
        "not use its relay.",
        whom);
    if (!logged_in) return text;
    if (c->phase == PHASE_WORLD)
        text = arena_format(memory, "%s %s will be logged off meanwhile.", text, c->character_name);
    if (all && !can_log_in)
        text = arena_format(memory,
                            "%s If there are other accounts to visit, you will have to log in again "
                            "afterwards, since the password for %s is not remembered.",
                            text, c->account);
    return text;
}

const refresh_character *refresh_find_character(const refresh_state *r, uint32_t account, uint32_t id) {
    EACH (const refresh_character, c, r->characters)
        if (c->account == account && c->id == id) return c;
    return NULL;
}

const char *refresh_activity(const refresh_state *r, arena *memory) {
    const char *account = r->account < r->accounts.count ? r->accounts.items[r->account].account : "";
    const refresh_character *visited = refresh_find_character(r, r->account, r->character);
    const char *name = visited ? visited->name : "the character";
    const char *again = r->returning ? " again" : "";
    switch (r->step) {
    case REFRESH_STEP_LISTING: return "Asking the keyring for the accounts.";
    case REFRESH_STEP_PREPARING:
    case REFRESH_STEP_LOGGING_IN: return arena_format(memory, "Logging in as %s%s.", account, again);
    case REFRESH_STEP_ENTERING: return arena_format(memory, "Entering the world as %s%s.", name, again);
    case REFRESH_STEP_READING: return arena_format(memory, "Reading the quests of %s.", name);
    case REFRESH_STEP_LOGGING_OFF: return arena_format(memory, "Logging %s off.", name);
    case REFRESH_STEP_NONE: break;
    }
    return "";
}

// Each account has an equal share, as its characters are not known beforehand.
double refresh_progress(const refresh_state *r) {
    double done = 0;
    for (uint32_t i = 0; i < r->accounts.count; i++) {
        double visits = 0;
        double over = 0;
        EACH (const refresh_character, c, r->characters) {
            if (c->account != i) continue;
            bool leaving = r->step == REFRESH_STEP_LOGGING_OFF && r->account == i && r->character == c->id;
            visits++;
            if (refresh_is_over(c->outcome)) over += leaving ? 0.5 : 1;
        }
        done += visits > 0 ? over / visits : refresh_is_over(r->accounts.items[i].outcome);
    }
    return r->accounts.count ? done / (double)r->accounts.count : 0;
}

typedef struct {
    size_t accounts, characters;
} tally;

static tally count_outcome(const refresh_state *r, visit_outcome outcome) {
    tally t = {0};
    EACH (const refresh_account, a, r->accounts) t.accounts += a->outcome == outcome;
    EACH (const refresh_character, c, r->characters) t.characters += c->outcome == outcome;
    return t;
}

static bool is_any(tally t) { return t.accounts || t.characters; }

static const char *counted(size_t count, const char *noun, arena *memory) {
    return arena_format(memory, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

static const char *describe_tally(tally t, arena *memory) {
    const char *accounts = counted(t.accounts, "account", memory);
    const char *characters = counted(t.characters, "character", memory);
    if (t.accounts && t.characters) return arena_format(memory, "%s and %s", accounts, characters);
    return t.accounts ? accounts : characters;
}

const char *refresh_summary(const refresh_state *r, arena *memory) {
    if (!r->accounts.count && !r->cancelled)
        return "There is no account to refresh. Log in, or have a login remember its password.";
    const char *text = arena_format(
        memory, "Refreshed %s", counted(count_outcome(r, VISIT_REFRESHED).characters, "character", memory));
    tally skipped = count_outcome(r, VISIT_SKIPPED);
    tally failures = count_outcome(r, VISIT_FAILED);
    if (is_any(skipped)) text = arena_format(memory, "%s; skipped %s", text, describe_tally(skipped, memory));
    if (is_any(failures))
        text = arena_format(memory, "%s; %s failed", text, describe_tally(failures, memory));
    bool cut_short = is_any(count_outcome(r, VISIT_CANCELLED)) || !r->accounts.count;
    return arena_format(memory, "%s%s.", text, cut_short ? "; the rest was cancelled" : "");
}

bool refresh_succeeded(const refresh_state *r) {
    return r->accounts.count && !is_any(count_outcome(r, VISIT_FAILED)) &&
           !is_any(count_outcome(r, VISIT_CANCELLED));
}
