// The commands for the plan of the character in play.
#include "common/base/text.h"
#include "common/dat/set.h"
#include "common/rules/plan_progress.h"
#include "common/rules/plan_text.h"
#include "scripts/cli/build_files.h"
#include "scripts/cli/print.h"
#include "scripts/cli/remote.h"
#include "scripts/cli/sheet.h"

// Runs `action` with the rules of the session's own game data.
static bool with_character(invocation *inv, build_action *action, failure *why) {
    if (!sheet_require(inv, why)) return false;
    return build_files_with_rules(inv, dat_set_open(bus_state(inv->bus)->connection->dat_dir, why), action,
                                  why);
}

static void print_steps_json(invocation *inv, const creation_rules *rules, const plan_progress *progress) {
    json_writer json = print_json_open();
    json_write_array(&json, NULL);
    EACH (const next_step, next, *progress) {
        json_write_row(&json, NULL);
        json_write_integer(&json, "level", next->step.level);
        json_write_text(&json, "step", plan_text_step(rules, &next->step, &inv->memory));
        json_write_integer(&json, "xp", (int64_t)next->xp);
        json_write_integer(&json, "credits", next->credits);
        json_write_integer(&json, "affordable_ranks", next->buys);
        json_write_object_end(&json);
    }
    json_write_array_end(&json);
    print_json_close(&json);
}

static bool print_next_steps(invocation *inv, const creation_rules *rules, failure *why) {
    const app_state *s = bus_state(inv->bus);
    if (!s->character_plan->plan.steps.count)
        return failed(why, "%s follows no plan; `arwic plan follow FILE` gives it a build's", s->sheet->name);
    if (!plan_check(rules, &s->character_plan->plan, why)) return false;
    plan_progress progress = plan_progress_of(rules, s, &inv->memory);
    if (invocation_has_option(inv, "--json")) {
        print_steps_json(inv, rules, &progress);
        return true;
    }
    EACH (const next_step, next, progress)
        print_line("Level %-4u %-36s %s", next->step.level, plan_text_step(rules, &next->step, &inv->memory),
                   plan_progress_text(next, &inv->memory));
    if (!progress.count) print_line("The plan is complete.");
    if (progress.ranks_to_buy)
        print_note("`arwic plan spend` would spend %s XP on it.",
                   text_grouped(&inv->memory, progress.xp_to_spend));
    return true;
}

static bool follow_file(invocation *inv, const creation_rules *rules, failure *why) {
    creation_draft draft;
    if (!build_files_load(inv, rules, inv->arguments[0], &draft, why)) return false;
    if (!draft.plan.steps.count) return failed(why, "that build has no plan");
    if (!remote_call(inv, command_of(follow_plan, .plan = draft.plan), why)) return false;
    return print_next_steps(inv, rules, why);
}

static bool run_plan(invocation *inv, failure *why) {
    return remote_connect_after_login(inv, why) && with_character(inv, print_next_steps, why);
}

static bool run_follow(invocation *inv, failure *why) {
    return remote_connect_after_login(inv, why) && with_character(inv, follow_file, why);
}

static bool run_drop(invocation *inv, failure *why) {
    return remote_connect_after_login(inv, why) &&
           remote_call(inv, command_of(follow_plan, .plan.steps.count = 0), why);
}

static bool has_spent(const app_state *s, const void *unused) {
    (void)unused;
    return !s->character_plan->spending;
}

static bool run_spend(invocation *inv, failure *why) {
    if (!remote_connect_to_act(inv, why) || !sheet_require(inv, why)) return false;
    if (!remote_call(inv, command_of(spend_on_plan, .confirmed = true), why)) return false;
    if (!remote_wait(inv, has_spent, NULL, "the server's answers", why)) return false;
    const app_state *s = bus_state(inv->bus);
    if (!s->sheet->known) return failed(why, "the character left the world");
    if (*s->spending->error) return failed(why, "%s", s->spending->error);
    print_line("Done, with %s XP unspent.", text_grouped(&inv->memory, s->sheet->unspent_xp));
    return true;
}

static const command commands[] = {
    {.name = "plan show",
     .summary = "Print the next steps of the character's plan.",
     .options = {JSON_OPTION},
     .run = run_plan},
    {.name = "plan spend",
     .summary = "Spend the character's experience on those steps.",
     .details = "It does not ask, and cannot be undone. It trains no skill: `arwic train` does.",
     .run = run_spend},
    {.name = "plan follow",
     .arguments = "FILE",
     .summary = "Give the character a build's plan.",
     .run = run_follow},
    {.name = "plan drop", .summary = "Leave the character with no plan.", .run = run_drop},
};

const command_group plan_commands = {"Playing", commands, COUNT_OF(commands)};
