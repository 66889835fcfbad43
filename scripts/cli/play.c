#include "scripts/cli/play.h"

#include <stdlib.h>

#include "common/dat/locate.h"
#include "common/dat/set.h"
#include "common/store/settings.h"
#include "scripts/cli/launcher.h"
#include "scripts/cli/output.h"
#include "scripts/cli/password.h"
#include "scripts/cli/session.h"

static bool has_display(void) {
    const char *x11 = getenv("DISPLAY"), *wayland = getenv("WAYLAND_DISPLAY");
    return (x11 && x11[0]) || (wayland && wayland[0]);
}

// The folder's absolute path if it holds game data that opens, else NULL.
static const char *checked_data(call *c, const char *folder, failure *why) {
    file_path path;
    dat_set *set = absolute_path(folder, &path, why) ? dat_set_open(path.text, why) : NULL;
    dat_set_close(set);
    return set ? arena_format(&c->memory, "%s", path.text) : NULL;
}

static bool check_destination(call *c, failure *why) {
    bool server = option_given(c, "--server"), practice = option_given(c, "--practice");
    if (server + practice + option_given(c, "--offline") > 1)
        return wrong_call(c, why, "--practice, --server and --offline exclude one another");
    if (server && !option_given(c, "--account")) return wrong_call(c, why, "--server needs --account NAME");
    return server || practice || !option_given(c, "--account") ||
           wrong_call(c, why, "--account needs --server HOST[:PORT]");
}

// `named` is the game data that the player named, or empty. Only naming it gives a server the sample set.
static bool plan_server_login(call *c, const char *named, const settings *saved, login_command *login,
                              failure *why) {
    file_path found;
    if (!named[0] && !dat_locate(saved->dat_dir, &found, why)) return false;
    *login = (login_command){.address = option_text(c, "--server"),
                             .account = option_text(c, "--account"),
                             .dat_dir = named[0] ? named : checked_data(c, found.text, why)};
    if (!login->dat_dir || !password_require(c, login->account, why)) return false;
    login->password = c->password;
    return true;
}

static bool plan_setup(call *c, const settings *saved, configure_command *setup, failure *why) {
    unsigned skin = saved->skin;
    if (!option_choice(c, "--skin", skin_kind_choice(), &skin, why)) return false;
    const char *named = option_text(c, "--dat-dir");
    *setup = (configure_command){.dat_dir = named ? checked_data(c, named, why) : "",
                                 .skin = skin,
                                 .ask_unspent_credits = saved->ask_unspent_credits};
    return setup->dat_dir != NULL;
}

static bool plan_destination(call *c, const settings *saved, launch_plan *plan, failure *why) {
    const char *named = plan->setup.dat_dir;
    if (option_given(c, "--server")) {
        bool planned = plan_server_login(c, named, saved, &plan->login, why);
        plan->setup.offline_dat_dir = plan->login.dat_dir;
        return planned;
    }
    if (option_given(c, "--offline")) {
        const char *folder = named[0] ? named : saved->dat_dir[0] ? saved->dat_dir : NULL;
        plan->setup.offline_dat_dir = checked_data(c, folder ? folder : path_of_sample_data().text, why);
        return plan->setup.offline_dat_dir != NULL;
    }
    plan->realm_data = named[0] ? named : checked_data(c, path_of_sample_data().text, why);
    const char *own = named[0] || !saved->dat_dir[0] ? NULL : checked_data(c, saved->dat_dir, NULL);
    plan->setup.offline_dat_dir = own ? own : plan->realm_data;
    const char *account = option_text(c, "--account");
    if (option_given(c, "--practice")) plan->login.account = account ? account : PRACTICE_ACCOUNT;
    return plan->realm_data != NULL;
}

static bool make_plan(call *c, launch_plan *plan, failure *why) {
    settings saved;
    return check_destination(c, why) && settings_load(&saved, &c->memory, why) &&
           plan_setup(c, &saved, &plan->setup, why) && plan_destination(c, &saved, plan, why);
}

bool run_play(call *c, failure *why) {
    bool headless = option_given(c, "--headless");
    launch_plan plan = {.window = !headless && has_display()};
    if (!make_plan(c, &plan, why)) return false;
    if (!headless && !plan.window) print_note("arwic: there is no display, so this runs without a window");
    return option_given(c, "--detach") ? launch_detached(c, &plan, true, why) > 0 : launch(c, &plan, why);
}

pid_t start_private_instance(call *c, failure *why) {
    launch_plan plan = {0};
    return make_plan(c, &plan, why) ? launch_detached(c, &plan, false, why) : -1;
}

bool run_bare(call *c, failure *why) {
    if (has_display()) return run_play(c, why);
    print_note(
        "arwic: there is no display, so this runs `arwic demo`; `arwic --help` lists the other commands");
    return run_demo(c, why);
}

static bool log_in(call *c, const login_command *login, failure *why) {
    if (!ask(c, &(message){COMMAND_login, .body = login}, why) || !attach_after_login(c, why)) return false;
    const connection_state *connection = bus_state(c->bus)->connection;
    return connection->phase != PHASE_LOGIN ||
           failed(why, "%s", connection->error[0] ? connection->error : "the login was called off");
}

bool log_in_to_practice(call *c, const char *account, failure *why) {
    const setup_state *setup = bus_state(c->bus)->setup;
    if (!setup->offered.count)
        return failed(why, "this instance has no practice realm; `arwic play --practice` does");
    login_command login = login_to_offered(setup->offered.items, account);
    return log_in(c, &login, why);
}

bool run_login(call *c, failure *why) {
    if (!option_given(c, "--practice") && !option_given(c, "--server"))
        return wrong_call(c, why, "expected --practice or --server HOST[:PORT]");
    if (!check_destination(c, why) || !attach(c, NULL, why)) return false;
    if (option_given(c, "--practice")) return log_in_to_practice(c, option_text(c, "--account"), why);
    const char *named = option_text(c, "--dat-dir");
    named = named ? checked_data(c, named, why) : bus_state(c->bus)->setup->dat_dir;
    settings saved;
    login_command login;
    return named && settings_load(&saved, &c->memory, why) &&
           plan_server_login(c, named, &saved, &login, why) && log_in(c, &login, why);
}
