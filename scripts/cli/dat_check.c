#include "scripts/cli/dat_check.h"

#include "common/base/text.h"
#include "common/dat/chargen.h"
#include "common/dat/container.h"
#include "common/dat/contracts.h"
#include "common/dat/skills.h"
#include "scripts/cli/dat_retail.h"
#include "scripts/cli/dat_world_check.h"
#include "uiproc/skin/ids/retail_screens.h"

enum { DIFFERENCES_SHOWN = 6 };

__attribute__((format(printf, 2, 3))) static void write_line(FILE *out, const char *format, ...) {
    arena memory = {0};
    fprintf(out, "%s\n", text_printable(&memory, FORMAT_ARGUMENTS(&memory, format)));
    arena_free(&memory);
}

static void write_containers(FILE *out, const dat_set *set, const dat_check_result *checked) {
    write_line(out, "Game data in %s", dat_set_folder(set));
    for (dat_role role = 0; role < DAT_ROLE_COUNT; role++) {
        const dat_container *container = dat_set_container(set, role);
        uint32_t iteration;
        if (!container || !dat_container_iteration(container, &iteration, NULL)) {
            const char *absence = role == DAT_HIGHRES ? "absent, and not needed" : "absent";
            write_line(out, "  %-26s%s", dat_role_file(role),
                       dat_set_problem(set, role) ? "unreadable" : absence);
        } else {
            write_line(out, "  %-26siteration %u, %zu files", dat_role_file(role), iteration,
                       checked->files[role]);
        }
    }
}

// Returns how many files are sound.
static size_t write_types(FILE *out, const dat_check_result *checked) {
    size_t sound = 0;
    fputc('\n', out);
    write_line(out, "  %-26s%8s%9s", "TYPE", "FILES", "DAMAGED");
    for (const dat_type_summary *type = checked->types; type < checked->types + DAT_TYPE_COUNT; type++) {
        size_t files = 0;
        for (dat_role role = 0; role < DAT_ROLE_COUNT; role++) files += type->files[role];
        write_line(out, "  %-26s%8zu%9zu", type->name, files, type->damaged);
        sound += files - type->damaged;
    }
    return sound;
}

static void write_comparison(FILE *out, dat_set *set, const dat_check_result *checked) {
    dat_retail_differences differences = dat_retail_compare(set, checked);
    size_t count = differences.count;
    fputc('\n', out);
    write_line(out, "%s",
               count
                   ? "Note: this is not the end-of-retail set. It works with a server that uses the same one."
                   : "The set matches the end-of-retail values.");
    for (size_t i = 0; i < count && i < DIFFERENCES_SHOWN; i++) write_line(out, "  %s", differences.items[i]);
    if (count > DIFFERENCES_SHOWN) write_line(out, "  and %zu more differences", count - DIFFERENCES_SHOWN);
    dat_retail_differences_free(&differences);
}

// The share is rounded down, so that 100% means all.
static void write_tally(FILE *out, const char *what, dat_world_tally tally) {
    if (!tally.tried) {
        write_line(out, "  %-38snone to try", what);
        return;
    }
    size_t per_mille = 1000 * tally.passed / tally.tried;
    write_line(out, "  %-38s%3zu.%zu%%  (%zu of %zu)", what, per_mille / 10, per_mille % 10, tally.passed,
               tally.tried);
}

static void write_world(FILE *out, const dat_set *set) {
    failure why;
    world *w = world_open(dat_set_folder(set), &why);
    fputc('\n', out);
    write_line(out, "World");
    if (!w) {
        write_line(out, "  cannot be walked in: %s", why.text);
        return;
    }
    dat_world_result result = dat_world_check(w);
    write_tally(out, "landblock edges that meet", result.edges);
    write_tally(out, "portals that answer each other", result.portals);
    write_tally(out, "contracts' contacts with a floor", result.contacts);
    write_tally(out, "neighbouring cells with a route", result.routes);
    world_close(w);
}

static void write_screens(FILE *out, dat_set *set) {
    fputc('\n', out);
    write_line(out, "Retail skin");
    for (screen_kind screen = 0; screen < SCREENS; screen++) {
        const screen_layout *layout = screen_layout_of(screen);
        failure why;
        if (!layout->layout) continue;
        if (retail_screen_root(set, screen, &why))
            write_line(out, "  %-26smounts", layout->name);
        else
            write_line(out, "  %-26sshown in the modern skin: %s", layout->name, why.text);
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

static void write_problems(FILE *out, const dat_check_result *checked) {
    write_line(out, "Problems");
    for (size_t i = 0; i < checked->problem_count && i < DAT_CHECK_MAX_PROBLEMS; i++)
        write_line(out, "  %s", checked->problems[i].text);
    if (checked->problem_count > DAT_CHECK_MAX_PROBLEMS)
        write_line(out, "  and %zu more", checked->problem_count - DAT_CHECK_MAX_PROBLEMS);
}

bool dat_check_write(FILE *out, dat_set *set, arena *memory, failure *why) {
    dat_check_result *checked = arena_take(memory, 1, sizeof *checked);
    dat_check_set(set, checked);
    check_required_files(set, checked);
    write_containers(out, set, checked);
    size_t sound = write_types(out, checked);
    write_comparison(out, set, checked);
    write_world(out, set);
    write_screens(out, set);
    fputc('\n', out);
    if (!checked->problem_count) {
        write_line(out, "All %zu files decode.", sound);
        return true;
    }
    write_problems(out, checked);
    if (checked->problem_count == 1) return failed(why, "%s", checked->problems[0].text);
    return failed(why, "%zu problems, the first of them: %s", checked->problem_count,
                  checked->problems[0].text);
}

bool dat_check_report(invocation *inv, dat_set *set, failure *why) {
    return dat_check_write(stdout, set, &inv->memory, why);
}
