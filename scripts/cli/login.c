#include "scripts/cli/login.h"

#include "common/dat/locate.h"
#include "scripts/cli/game_data.h"
#include "scripts/cli/password.h"
#include "scripts/cli/remote.h"

const char LOGIN_PRACTICE_ACCOUNT[] = "player";

bool login_check_options(invocation *inv, failure *why) {
    bool server = invocation_has_option(inv, "--server"), practice = invocation_has_option(inv, "--practice");
    if (server + practice + invocation_has_option(inv, "--offline") > 1)
        return usage_failed(inv, why, "--practice, --server and --offline exclude one another");
    if (server && !invocation_has_option(inv, "--account"))
        return usage_failed(inv, why, "--server needs --account NAME");
    if (!server && !practice && invocation_has_option(inv, "--account"))
        return usage_failed(inv, why, "--account needs --server HOST[:PORT]");
    return true;
}

bool login_for_server(invocation *inv, const char *dat_dir, const settings *saved, login_command *login,
                      failure *why) {
    if (!dat_dir[0]) {
        file_path found;
        if (!dat_locate(saved->dat_dir, &found, why)) return false;
        dat_dir = game_data_check(inv, found.text, why);
        if (!dat_dir) return false;
    }
    const char *account = invocation_option(inv, "--account");
    if (!password_require(inv, account, why)) return false;
    *login = (login_command){.address = invocation_option(inv, "--server"),
                             .account = account,
                             .password = inv->password,
                             .dat_dir = dat_dir};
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

bool login_send(invocation *inv, const login_command *login, failure *why) {
    if (!remote_call(inv, &(message){.type = COMMAND_login, .body = login}, why)) return false;
    if (!remote_connect_after_login(inv, why)) return false;
    const connection_state *connection = bus_state(inv->bus)->connection;
    return connection->phase != PHASE_LOGIN ||
           failed(why, "%s", connection->error[0] ? connection->error : "the login was called off");
}

bool login_to_practice_realm(invocation *inv, const char *account, failure *why) {
    const setup_state *setup = bus_state(inv->bus)->setup;
    if (!setup->offered.count)
        return failed(why, "this instance has no practice realm; `arwic play --practice` does");
    login_command login = login_for_entry(setup->offered.items, account);
    return login_send(inv, &login, why);
}
