// The command that shows and changes the settings.
#include "common/store/settings.h"
#include "common/dat/folder.h"
#include "common/store/notifier_setting.h"
#include "scripts/cli/invocation.h"
#include "scripts/cli/print.h"
#include "scripts/cli/process.h"

// The setting holds even where the desktop lacks something now, and the notifier says what.
static bool apply_notifications(failure *why) {
    if (!notifier_setting_apply(why)) return false;
    if (settings_notifications() != NOTIFICATIONS_ON) return true;
    file_path notifier = path_of_program("notifier");
    pid_t pid = process_start(&(process_desc){.path = notifier.text, .arguments = ARGUMENTS("--check")}, why);
    if (pid > 0) process_succeeds(pid);
    return pid > 0;
}

static bool change_setting(invocation *inv, const char *key, const char *value, failure *why) {
    if (strcmp(key, "server") == 0) return usage_failed(inv, why, "servers are saved on the login screen");
    if (notifier_setting_is(key)) {
        if (!settings_set(key, value, why)) return false;
        return apply_notifications(why);
    }
    if (strcmp(key, "dat_dir") != 0 || !value[0]) return settings_set(key, value, why);
    file_path folder;
    if (!invocation_resolve_path(dat_folder_on_disk(value).text, &folder, why)) return false;
    return settings_set(key, dat_folder_as_text(folder.text).text, why);
}

static bool run_settings(invocation *inv, failure *why) {
    if (inv->argument_count == 1)
        return usage_failed(inv, why, "expected a value after %s", inv->arguments[0]);
    if (inv->argument_count) return change_setting(inv, inv->arguments[0], inv->arguments[1], why);
    settings saved;
    if (!settings_load(&saved, &inv->memory, why)) return false;
    print_line("dat_dir = %s", dat_folder_as_text(saved.dat_dir).text);
    print_line("skin = %s", skin_kind_text(saved.skin));
    print_line("unspent_credits = %s", saved.ask_unspent_credits ? "ask" : "refuse");
    print_line("scale = %s", saved.scale ? arena_format(&inv->memory, "%g", saved.scale) : "auto");
    print_line("notifications = %s", SETTINGS_NOTIFICATIONS[saved.notifications]);
    EACH (const server_entry, server, saved.servers)
        print_line("server = %s %s", server->address, server->account);
    return true;
}

// clang-format off
static const command commands[] = {
    {"settings", "[NAME] [VALUE]", .run = run_settings,
     .summary = "Show the settings, or change one.",
     .details = "They are dat_dir (the game data's folder), skin (modern or retail), unspent_credits "
                "(refuse or ask), scale (auto, or 0.5 to 4) and notifications (on, off, or window: only "
                "while one is open)."},
};
// clang-format on

const command_group settings_commands = {"Running", commands, COUNT_OF(commands)};
