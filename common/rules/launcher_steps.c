#include "common/rules/launcher_steps.h"

#include <ctype.h>
#include <stdbool.h>

const char LAUNCHER_PRACTICE_NOTE[] = "On the practice realm a scripted player stands in for your game, so "
                                      "there is nothing to install or start.";

const char *launcher_title(launcher_kind kind) {
    static const char *const titles[LAUNCHER_KINDS] = {
        [LAUNCHER_RETAIL] = "Retail under Wine",
        [LAUNCHER_THWARG] = "ThwargLauncher",
        [LAUNCHER_ALEMBIC] = "Alembic",
        [LAUNCHER_OPENAC] = "OpenAC",
    };
    return titles[kind];
}

const char *launcher_address(uint32_t port, arena *memory) {
    return arena_format(memory, "127.0.0.1:%u", port);
}

// The name of the launcher's entry, such as Arwic-Frost-Haven, which needs no quotes in any shell.
static const char *entry_name(const char *server, arena *memory) {
    char *name = arena_format(memory, "Arwic-%s", server);
    size_t length = 0;
    for (const char *c = name; *c; c++) {
        bool kept = isalnum((unsigned char)*c) || *c == '.';
        if (!kept && name[length - 1] == '-') continue;
        name[length] = kept ? *c : '-';
        length++;
    }
    if (name[length - 1] == '-') length--;
    name[length] = '\0';
    return name;
}

static launcher_steps retail_steps(uint32_t port, arena *memory) {
    return (launcher_steps){
        .items = {{.text = "Open a terminal in the folder that holds acclient.exe."},
                  {.text = "Start the game, with your own account and password:",
                   .command = arena_format(memory, "wine acclient.exe -a ACCOUNT -v PASSWORD -h %s -rodat on",
                                           launcher_address(port, memory))},
                  {.text = "If the server runs GDLE rather than ACE, start it this way instead:",
                   .command = arena_format(
                       memory, "wine acclient.exe -h 127.0.0.1 -p %u -a ACCOUNT:PASSWORD -rodat on", port)}},
        .count = 3};
}

static launcher_steps thwarg_steps(const char *name, uint32_t port, arena *memory) {
    return (launcher_steps){
        .items = {{.text =
                       arena_format(memory, "Add a server to ThwargLauncher's list, and name it %s.", name)},
                  {.text = arena_format(memory,
                                        "Give it the address %s, and the real server's type (ACE or GDLE).",
                                        launcher_address(port, memory))},
                  {.text = "Tick the new server for your account, and launch."}},
        .count = 3};
}

static launcher_steps alembic_steps(const char *name, uint32_t port, arena *memory) {
    return (launcher_steps){
        .items = {{.text = "Add the relay as a server:",
                   .command = arena_format(
                       memory, "alembic config server add --name %s --hostname 127.0.0.1 --port %u", name,
                       port)},
                  {.text = arena_format(memory, "In Alembic, add your account to %s, and launch.", name)}},
        .count = 2};
}

static launcher_steps openac_steps(uint32_t port, arena *memory) {
    return (launcher_steps){
        .items = {{.text = arena_format(
                       memory, "In OpenAC's launcher, add a server with the host 127.0.0.1 and the port %u.",
                       port)},
                  {.text = "Add your account to it, and launch."},
                  {.text = "Without the launcher, set these in the terminal that starts the client:",
                   .command =
                       arena_format(memory,
                                    "export ACDREAM_LIVE=1 ACDREAM_TEST_HOST=127.0.0.1 ACDREAM_TEST_PORT=%u "
                                    "ACDREAM_TEST_USER=ACCOUNT ACDREAM_TEST_PASS=PASSWORD",
                                    port)}},
        .count = 3};
}

launcher_steps launcher_steps_for(launcher_kind kind, const char *server, uint32_t port, arena *memory) {
    switch (kind) {
    case LAUNCHER_THWARG: return thwarg_steps(entry_name(server, memory), port, memory);
    case LAUNCHER_ALEMBIC: return alembic_steps(entry_name(server, memory), port, memory);
    case LAUNCHER_OPENAC: return openac_steps(port, memory);
    default: return retail_steps(port, memory);
    }
}
