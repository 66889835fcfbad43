// The command that lists and forgets the passwords in the desktop's keyring.
#include "common/store/account_process.h"
#include "common/store/servers.h"
#include "scripts/cli/print.h"
#include "scripts/cli/table.h"

static bool run_job(invocation *inv, const account_job *job, account_job_done_event *answer, failure *why) {
    *answer = account_process_run(job, &inv->memory);
    return !answer->problem[0] || failed(why, "%s", answer->problem);
}

static bool list_passwords(invocation *inv, const known_servers *known, failure *why) {
    account_job_done_event answer;
    if (!run_job(inv, &(account_job){.task = ACCOUNT_TASK_LIST}, &answer, why)) return false;
    static const table_column columns[] = {{"server", "Server"}, {"address"}, {"account", "Account"}, {0}};
    table t = table_begin(inv, columns);
    EACH (const remembered_account, each, answer.remembered)
        table_add(&t, (table_cell[]){TEXT_CELL(servers_name(known, each->address)), TEXT_CELL(each->address),
                                     TEXT_CELL(each->account)});
    table_end(&t, "No password is remembered. `arwic login --remember-password` keeps one.");
    return true;
}

static bool forget_password(invocation *inv, const known_servers *known, failure *why) {
    account_job job = {.task = ACCOUNT_TASK_FORGET,
                       .address = servers_resolve(known, inv->arguments[1], &inv->memory, why),
                       .account = inv->arguments[2]};
    if (!job.address || !run_job(inv, &job, &(account_job_done_event){0}, why)) return false;
    print_line("Forgot the password for %s on %s.", job.account, servers_name(known, job.address));
    return true;
}

static bool run_passwords(invocation *inv, failure *why) {
    known_servers known;
    servers_load(&known, NULL, &inv->memory, &(failure){0}); // addresses serve without it
    if (!inv->argument_count) return list_passwords(inv, &known, why);
    if (strcmp(inv->arguments[0], "forget") != 0)
        return usage_failed(inv, why, "did not expect '%s'", inv->arguments[0]);
    if (inv->argument_count < 3) return usage_failed(inv, why, "expected SERVER ACCOUNT after forget");
    if (invocation_has_option(inv, "--json")) return usage_failed(inv, why, "forget has no option --json");
    return forget_password(inv, &known, why);
}

// clang-format off
static const command commands[] = {
    {"passwords", "[forget] [SERVER] [ACCOUNT]", .options = {JSON_OPTION}, .run = run_passwords,
     .summary = "List the accounts whose passwords are remembered, or forget one.",
     .details = "They are kept in the desktop's keyring, and only after a login with --remember-password or the "
                "login screen's box. No password is ever printed."},
};
// clang-format on

const command_group passwords_commands = {"Running", commands, COUNT_OF(commands)};
