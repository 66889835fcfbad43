#include "scripts/cli/scripted_player.h"

#include "common/base/waker.h"
#include "common/rules/launcher_steps.h"
#include "scripts/cli/login.h"
#include "scripts/cli/print.h"
#include "scripts/cli/quest.h"
#include "scripts/cli/remote.h"

enum { SEED = 1999, ALUVIAN = 1, FIRST_TEMPLATE = 1, MOST_STEPS = 6, LOGIN_TRIES = 3 };

static const seconds STEP_PAUSE = 1.5, ROUND_PAUSE = 30;

// The first that nobody else on the realm has.
static const char *const NAMES[] = {"Robin Fairweather", "Robin Foulweather", "Robin Anyweather"};

typedef struct {
    const char *target; // is used, or is given the item
    const char *item;
    uint32_t amount;
} step;

typedef struct {
    const char *giver;
    step steps[MOST_STEPS + 1];
} errand;

// clang-format off
static const errand ERRANDS[] = {
    {"Warden Maren", {{"Village Well"}, {"Village Well"}, {"Village Well"}, {"Warden Maren"}}},
    {"Farmer Odo", {{"Speckled Hen"}, {"Russet Hen"}, {"Snowy Hen"}, {"Farmer Odo"}}},
    {"Innkeeper Bram", {{"Fairy Ring"}, {"Fairy Ring"}, {"Fairy Ring"}, {"Fairy Ring"},
                        {"Innkeeper Bram", .item = "Mushroom", .amount = 4}}},
    {"Widow Anwen", {{"Old Oak"}, {"Widow Anwen", .item = "Silver Locket", .amount = 1}}},
    {"Baker Tilly", {{"Ferryman Col", .item = "Warm Loaf", .amount = 1}}},
    {"Ferryman Col", {{"Portal to Beacon Hill"}, {"Keeper Ysolde"}, {"Portal to Little Arwic"}}},
};
// clang-format on

static bool is_stopped(const invocation *inv) { return waker_wait_for(inv->stop_signals, 0); }

static bool is_playing(const invocation *inv) {
    return !is_stopped(inv) && bus_state(inv->bus)->connection->phase == PHASE_WORLD;
}

static void rest(invocation *inv, seconds length) {
    seconds until = clock_now() + length;
    while (clock_now() < until && !is_stopped(inv)) remote_pump(inv, until);
    invocation_restart_timeout(inv);
}

// A login throws out a session that an earlier run left on the realm, and fails with it.
static bool log_in(invocation *inv, const char *address, failure *why) {
    server_entry realm = {.name = "",
                          .address = address,
                          .account = SCRIPTED_PLAYER_ACCOUNT,
                          .dat_dir = bus_state(inv->bus)->connection->dat_dir};
    realm.dat_dir = arena_format(&inv->memory, "%s", realm.dat_dir);
    login_command login = login_for_entry(&realm, NULL);
    for (int tries = 0; tries < LOGIN_TRIES && !is_stopped(inv); tries++) {
        if (login_send(inv, &login, why)) return true;
        rest(inv, STEP_PAUSE);
    }
    return false;
}

static bool create(invocation *inv, const char *name, failure *why) {
    message *const changes[] = {command_of(begin_creation, .fresh = true),
                                command_of(set_heritage, .heritage = ALUVIAN),
                                command_of(set_profession, .profession = FIRST_TEMPLATE),
                                command_of(set_name, .name = name), command_of(finish, 0)};
    // Creation is under way already if another name was refused.
    bool begun = bus_state(inv->bus)->connection->phase == PHASE_CREATE;
    if (begun) remote_call(inv, command_of(close_dialog, 0), NULL);
    for (size_t i = begun; i < COUNT_OF(changes); i++) {
        changes[i]->seed = SEED;
        if (!remote_call(inv, changes[i], why)) return false;
    }
    return remote_wait_for_arrival(inv, why);
}

static bool enter_world(invocation *inv, failure *why) {
    rest(inv, STEP_PAUSE);
    EACH (const character, each, bus_state(inv->bus)->roster->characters) {
        if (each->greyed) continue;
        if (!remote_call(inv, command_of(enter, .id = each->id), why)) return false;
        if (!remote_wait_for_arrival(inv, why)) return false;
        return quest_say(inv, "@home", why); // the last run may have ended anywhere
    }
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (create(inv, NAMES[i], why)) return true;
    return false;
}

// A step that the realm turns down is passed over, as the quest may be further on than the script.
static void take_step(invocation *inv, const step *s) {
    rest(inv, STEP_PAUSE);
    if (!is_playing(inv)) return;
    failure why;
    bool done =
        s->item ? quest_give(inv, s->item, s->target, s->amount, &why) : quest_use(inv, s->target, &why);
    if (!done && is_playing(inv)) print_line("%s: %s", s->target, why.text);
}

// An earlier run may have left a quest half done, so the first round takes every step, offered or not.
static void run_errand(invocation *inv, const errand *e, bool first_round) {
    take_step(inv, &(step){.target = e->giver});
    bool offered = bus_state(inv->bus)->question->open;
    if (offered) {
        rest(inv, STEP_PAUSE);
        quest_answer(inv, true, &(failure){0});
    }
    if (!offered && !first_round) return;
    for (const step *s = e->steps; s->target; s++) take_step(inv, s);
}

static bool play(invocation *inv, const char *address, failure *why) {
    if (!remote_attach(inv, NULL, why)) return false;
    if (!log_in(inv, address, why)) return false;
    if (!enter_world(inv, why)) return false;
    for (bool first_round = true; is_playing(inv); first_round = false) {
        for (size_t i = 0; i < COUNT_OF(ERRANDS); i++) run_errand(inv, &ERRANDS[i], first_round);
        if (is_playing(inv)) rest(inv, ROUND_PAUSE);
    }
    return failed(why, "the character left the world. %s", bus_state(inv->bus)->connection->error);
}

bool scripted_player_play(invocation *inv, const char *address, failure *why) {
    bool played = play(inv, address, why);
    return played || is_stopped(inv);
}
