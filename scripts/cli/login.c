#include "scripts/cli/login.h"

#include "proto/bus/sessions.h"
#include "scripts/cli/game_data.h"
#include "scripts/cli/password.h"
#include "scripts/cli/remote.h"
#include "scripts/cli/server_names.h"

const char LOGIN_PRACTICE_ACCOUNT[] = "player";

bool login_check_options(invocation *inv, failure *why) {
    bool server = invocation_has_option(inv, "--server"), practice = invocation_has_option(inv, "--practice");
    if (server + practice + invocation_has_option(inv, "--offline") > 1)
        return usage_failed(inv, why, "--practice, --server and --offline exclude one another");
    if (server && !invocation_has_option(inv, "--account"))
        return usage_failed(inv, why, "--server needs --account NAME");
    if (!server && !practice && invocation_has_option(inv, "--account"))
        return usage_failed(inv, why, "--account needs --server SERVER");
    if (!server && invocation_has_option(inv, "--remember-password"))
        return usage_failed(inv, why, "--remember-password needs --server SERVER");
    return true;
}

bool login_for_server(invocation *inv, const char *dat_dir, const settings *saved, login_command *login,
                      failure *why) {
    const char *address = server_names_resolve(inv, saved, &(known_servers){0}, why);
    if (!address) return false;
    if (!dat_dir[0]) dat_dir = game_data_find_players(inv, saved, why);
    if (!dat_dir) return false;
    const char *account = invocation_option(inv, "--account");
    bool remember = invocation_has_option(inv, "--remember-password");
    if (!remember) password_take_from_keyring(inv, address, account);
    if (!password_require(inv, account, why)) return false;
    *login = (login_command){
        .address = address, .account = account, .password = inv->password, .dat_dir = dat_dir};
    login->remember_password = remember && password_can_be_remembered(inv);
    return true;
}

login_command login_for_entry(const server_entry *entry, const char *account) {
    if (!account) account = entry->account;
    return (login_command){.server = entry->name,
                           .address = entry->address,
                           .account = account,
                           .password = account,
                           .dat_dir = entry->dat_dir};
}

static bool keyring_is_idle(const app_state *s, const void *unused) {
    (void)unused;
    return s->keyring->job.task == ACCOUNT_TASK_NONE;
}

static bool await_keyring(invocation *inv, failure *why) {
    if (!remote_wait(inv, keyring_is_idle, NULL, "the keyring", why)) return false;
    const char *problem = bus_state(inv->bus)->keyring->problem;
    return !problem[0] || failed(why, "logged in, but the password was not remembered. %s", problem);
}

bool login_send(invocation *inv, const login_command *login, failure *why) {
    bus_follow(inv->bus, OWN_SESSION);
    if (!remote_call(inv, &(message){.type = COMMAND_login, .body = login}, why)) return false;
    if (!remote_connect_after_login(inv, why)) return false;
    const connection_state *connection = bus_state(inv->bus)->connection;
    if (connection->phase == PHASE_LOGIN)
        return failed(why, "%s", connection->error[0] ? connection->error : "the login was called off");
    return !login->remember_password || await_keyring(inv, why);
}

const server_entry *login_practice_realm(const invocation *inv, failure *why) {
    const setup_state *setup = bus_state(inv->bus)->setup;
    if (setup->offered.count) return setup->offered.items;
    failure_set(why, "this instance has no practice realm; one that is started with --practice does");
    return NULL;
}

bool login_to_practice_realm(invocation *inv, const char *account, failure *why) {
    const server_entry *realm = login_practice_realm(inv, why);
    if (!realm) return false;
    login_command login = login_for_entry(realm, account);
    return login_send(inv, &login, why);
}
