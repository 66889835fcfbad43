#include "scripts/cli/supervisor/launch_plan.h"

#include "common/store/arrangement_store.h"
#include "scripts/cli/game_data.h"
#include "scripts/cli/login.h"
#include "scripts/cli/print.h"

static bool plan_setup(invocation *inv, const settings *saved, configure_command *setup, failure *why) {
    unsigned skin = saved->skin;
    if (!invocation_option_choice(inv, "--skin", skin_kind_choice(), &skin, why)) return false;
    const char *dat_dir = "";
    if (invocation_has_option(inv, "--dat-dir"))
        dat_dir = game_data_check(inv, invocation_option(inv, "--dat-dir"), why);
    if (!dat_dir) return false;
    arrangement_file arranged;
    failure problem;
    if (!arrangement_load(&arranged, &inv->memory, &problem)) print_note("arwic: %s", problem.text);
    *setup = (configure_command){.dat_dir = dat_dir,
                                 .skin = skin,
                                 .ask_unspent_credits = saved->ask_unspent_credits,
                                 .panels = {arranged.panels.items, arranged.panels.count}};
    return true;
}

static bool plan_server(invocation *inv, const settings *saved, launch_plan *plan, failure *why) {
    if (!login_for_server(inv, plan->setup.dat_dir, saved, &plan->login, why)) return false;
    plan->setup.offline_dat_dir = plan->login.dat_dir;
    return true;
}

// A relay needs no game data.
static bool plan_relay(invocation *inv, const settings *saved, launch_plan *plan) {
    if (!plan->setup.dat_dir[0])
        plan->setup.offline_dat_dir = game_data_find_players(inv, saved, &(failure){0});
    return true;
}

static bool plan_offline(invocation *inv, const settings *saved, launch_plan *plan, failure *why) {
    const char *folder = plan->setup.dat_dir[0] ? plan->setup.dat_dir : saved->dat_dir;
    plan->setup.offline_dat_dir = game_data_check(inv, folder[0] ? folder : path_of_sample_data().text, why);
    return plan->setup.offline_dat_dir != NULL;
}

// Starts a practice realm, and logs in to it if --practice is given.
static bool plan_realm(invocation *inv, const settings *saved, launch_plan *plan, failure *why) {
    const char *player_data = NULL;
    if (plan->setup.dat_dir[0]) {
        plan->realm_data = plan->setup.dat_dir;
    } else {
        plan->realm_data = game_data_check(inv, path_of_sample_data().text, why);
        if (saved->dat_dir[0]) player_data = game_data_check(inv, saved->dat_dir, NULL);
    }
    plan->setup.offline_dat_dir = player_data ? player_data : plan->realm_data;
    const char *account = invocation_option(inv, "--account");
    if (plan->purpose == LAUNCH_PLAY && invocation_has_option(inv, "--practice"))
        plan->login.account = account ? account : LOGIN_PRACTICE_ACCOUNT;
    return plan->realm_data != NULL;
}

static bool plan_start(invocation *inv, launch_plan *plan, failure *why) {
    settings saved;
    if (plan->purpose != LAUNCH_COMPANION && !login_check_options(inv, why)) return false;
    if (!settings_load(&saved, &inv->memory, why)) return false;
    if (!plan_setup(inv, &saved, &plan->setup, why)) return false;
    bool server = invocation_has_option(inv, "--server");
    if (server && plan->purpose == LAUNCH_COMPANION) return plan_relay(inv, &saved, plan);
    if (server) return plan_server(inv, &saved, plan, why);
    if (plan->purpose == LAUNCH_OFFLINE) return plan_offline(inv, &saved, plan, why);
    return plan_realm(inv, &saved, plan, why);
}

bool launch_plan_make(invocation *inv, launch_plan *plan, failure *why) {
    if (!plan_start(inv, plan, why)) return false;
    const char **folders[] = {&plan->setup.dat_dir, &plan->setup.offline_dat_dir, &plan->login.dat_dir,
                              &plan->realm_data};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (*folders[i]) *folders[i] = arena_format(&inv->memory, "%s", dat_folder_as_text(*folders[i]).text);
    return true;
}
