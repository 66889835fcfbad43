#include "scripts/cli/dat_check.h"

#include "common/dat/chargen.h"
#include "common/dat/container.h"
#include "common/dat/contracts.h"
#include "common/dat/skills.h"
#include "scripts/cli/dat_retail.h"
#include "scripts/cli/print.h"
#include "uiproc/skin/ids/retail_screens.h"

enum { DIFFERENCES_SHOWN = 6 };

static void print_containers(const dat_set *set, const dat_check_result *checked) {
    print_line("Game data in %s", dat_set_folder(set));
    for (dat_role role = 0; role < DAT_ROLE_COUNT; role++) {
        const dat_container *container = dat_set_container(set, role);
        uint32_t iteration;
        if (!container || !dat_container_iteration(container, &iteration, NULL)) {
            const char *absence = role > DAT_LANGUAGE ? "absent, and not needed" : "absent";
            print_line("  %-26s%s", dat_role_file(role), dat_set_problem(set, role) ? "unreadable" : absence);
        } else if (role == DAT_CELL) {
            print_line("  %-26siteration %u", dat_role_file(role), iteration);
        } else {
            print_line("  %-26siteration %u, %zu files", dat_role_file(role), iteration,
                       checked->files[role]);
        }
    }
}

// Returns how many files are sound.
static size_t print_types(const dat_check_result *checked) {
    size_t sound = 0;
    print_line("%s", "");
    print_line("  %-26s%8s%9s", "TYPE", "FILES", "DAMAGED");
    for (const dat_type_summary *type = checked->types; type < checked->types + DAT_TYPE_COUNT; type++) {
        size_t files = 0;
        for (dat_role role = 0; role < DAT_ROLE_COUNT; role++) files += type->files[role];
        print_line("  %-26s%8zu%9zu", type->name, files, type->damaged);
        sound += files - type->damaged;
    }
    return sound;
}

static void print_comparison(dat_set *set, const dat_check_result *checked) {
    dat_retail_differences differences = dat_retail_compare(set, checked);
    size_t count = differences.count;
    print_line("%s", "");
    print_line("%s",
               count
                   ? "Note: this is not the end-of-retail set. It works with a server that uses the same one."
                   : "The set matches the end-of-retail values.");
    for (size_t i = 0; i < count && i < DIFFERENCES_SHOWN; i++) print_line("  %s", differences.items[i]);
    if (count > DIFFERENCES_SHOWN) print_line("  and %zu more differences", count - DIFFERENCES_SHOWN);
    dat_retail_differences_free(&differences);
}

static void print_screens(dat_set *set) {
    print_line("%s", "");
    print_line("Retail skin");
    for (screen_kind screen = 0; screen < SCREENS; screen++) {
        const screen_layout *layout = screen_layout_of(screen);
        failure why;
        if (!layout->layout) continue;
        if (retail_screen_root(set, screen, &why))
            print_line("  %-26smounts", layout->name);
        else
            print_line("  %-26sshown in the modern skin: %s", layout->name, why.text);
    }
}

// Adds a problem for each missing file that play needs. The survey has already counted the damaged ones.
static void check_required_files(dat_set *set, dat_check_result *checked) {
    static const struct {
        dat_id id;
        const char *name;
    } tables[] = {
        {DAT_CHARGEN_ID, "CharGen"},
        {DAT_SKILL_TABLE_ID, "SkillTable"},
        {DAT_CONTRACT_TABLE_ID, "ContractTable"},
    };
    failure why;
    if (!dat_set_container(set, DAT_LANGUAGE) && !dat_set_problem(set, DAT_LANGUAGE)) {
        failure_set(&why, "there is no %s in %s", dat_role_file(DAT_LANGUAGE), dat_set_folder(set));
        dat_check_add_problem(checked, why.text);
    }
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        if (dat_set_has(set, tables[i].id)) continue;
        failure_set(&why, "the %s, file 0x%08X, is missing", tables[i].name, tables[i].id);
        dat_check_add_problem(checked, why.text);
    }
}

static void print_problems(const dat_check_result *checked) {
    print_line("Problems");
    for (size_t i = 0; i < checked->problem_count && i < DAT_CHECK_MAX_PROBLEMS; i++)
        print_line("  %s", checked->problems[i].text);
    if (checked->problem_count > DAT_CHECK_MAX_PROBLEMS)
        print_line("  and %zu more", checked->problem_count - DAT_CHECK_MAX_PROBLEMS);
}

bool dat_check_report(invocation *inv, dat_set *set, failure *why) {
    dat_check_result *checked = arena_take(&inv->memory, 1, sizeof *checked);
    dat_check_set(set, checked);
    check_required_files(set, checked);
    print_containers(set, checked);
    size_t sound = print_types(checked);
    print_comparison(set, checked);
    print_screens(set);
    print_line("%s", "");
    if (!checked->problem_count) {
        print_line("All %zu files decode.", sound);
        return true;
    }
    print_problems(checked);
    if (checked->problem_count == 1) return failed(why, "%s", checked->problems[0].text);
    return failed(why, "%zu problems, the first of them: %s", checked->problem_count,
                  checked->problems[0].text);
}
