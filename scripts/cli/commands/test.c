// The command that runs recordings as tests. The program `tester` does the work, since it needs Vulkan.
#include "scripts/cli/invocation.h"
#include "scripts/cli/process.h"

static bool run_test(invocation *inv, failure *why) {
    const char **words =
        arena_take(&inv->memory, COMMAND_MAX_OPTIONS + inv->argument_count + 4, sizeof *words);
    size_t count = invocation_pass_options_on(inv, words);
    words[count] = arena_format(&inv->memory, "--timeout=%g", inv->timeout);
    words[count + 1] = "--";
    memcpy(words + count + 2, inv->arguments, inv->argument_count * sizeof *words);
    return process_exec("tester", words, why);
}

// clang-format off
static const command commands[] = {
    {"test", "FILE|FOLDER...", .run = run_test, .separate_arguments = true,
     .summary = "Run recordings that click, type and expect. Needs nothing running.",
     .details = "A folder stands for every .jsonl file under it. Results are printed as TAP, and a failure names "
                "its line, with what was expected and what came. --timeout is for each file.\n"
                "{\"type\": \"contract_update\", \"id\": 1, \"stage\": 6}\n"
                "{\"click\": \"CONTRACTS_ROW\", \"row\": 0}\n"
                "{\"expect_element\": \"CONTRACTS_STATUS\", \"is\": \"2/3 Buckets drawn\"}",
     .options = {{"--update", NULL, "Write the pictures that are missing or differ."},
                 {"--junit", "FILE", "Also write the results as JUnit's XML."},
                 {"--jobs", "N", "How many to run at once (default: one for each processor)."},
                 {"--out", "DIR", "Where a failure's pictures go (default: beside the one expected)."}}},
};
// clang-format on

const command_group test_commands = {"Testing and inspecting", commands, COUNT_OF(commands)};
