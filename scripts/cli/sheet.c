#include "scripts/cli/sheet.h"

#include <ctype.h>

#include "common/base/text.h"
#include "common/rules/character_text.h"
#include "common/rules/character_values.h"
#include "common/rules/experience.h"
#include "scripts/cli/print.h"

typedef struct {
    const app_state *state;
    sheet_stats stats;
    sheet_enchantments enchantments;
    level_progress progress;
    arena *memory;
} listing;

static void write_or_null(json_writer *json, const char *key, bool known, int64_t value) {
    if (known)
        json_write_integer(json, key, value);
    else
        json_write_null(json, key);
}

// Skills keep the game's names. Attributes and vitals are in lower case.
static const char *key_of(const listing *all, const stat_row *row) {
    char *key = arena_format(all->memory, "%s", row->name);
    if (row->stat.kind != STAT_SKILL) key[0] = (char)tolower(key[0]);
    return key;
}

static void write_values(json_writer *json, const listing *all, const char *key, stat_kind kind) {
    json_write_object(json, key);
    EACH (const sheet_stat, listed, all->stats) {
        const stat_row *row = listed->row;
        if (row->stat.kind != kind) continue;
        if (kind != STAT_VITAL) {
            json_write_integer(json, key_of(all, row), row->value);
            continue;
        }
        json_write_array(json, key_of(all, row));
        json_write_integer(json, NULL, character_vital_left(all->state, row->stat.id));
        write_or_null(json, NULL, row->value > 0, row->value);
        json_write_array_end(json);
    }
    json_write_object_end(json);
}

static void write_details(json_writer *json, const listing *all) {
    json_write_object(json, "details");
    EACH (const sheet_stat, listed, all->stats) {
        const stat_row *row = listed->row;
        json_write_row(json, key_of(all, row));
        json_write_integer(json, "base", row->base);
        json_write_integer(json, "ranks", row->stat.ranks);
        write_or_null(json, "raise_cost", listed->raise_cost > 0, listed->raise_cost);
        if (row->stat.kind == STAT_SKILL) {
            json_write_text(json, "training", skill_level_text(row->stat.training));
            write_or_null(json, "train_cost", listed->trainable, listed->train_cost);
        }
        json_write_object_end(json);
    }
    json_write_object_end(json);
}

static void write_enchantments(json_writer *json, const listing *all) {
    seconds to_unix_time = clock_wall() - clock_now();
    json_write_array(json, "enchantments");
    EACH (const sheet_enchantment, spell, all->enchantments) {
        bool ends = *spell->left;
        json_write_row(json, NULL);
        json_write_integer(json, "spell", spell->row->enchantment.spell);
        json_write_text(json, "name", spell->row->name);
        json_write_text(json, "effect", spell->effect);
        json_write_bool(json, "surpassed", spell->surpassed);
        write_or_null(json, "ends_at", ends,
                      ends ? (int64_t)fmax(enchantments_end_of(spell->row) + to_unix_time, 0) : 0);
        json_write_object_end(json);
    }
    json_write_array_end(json);
}

static void print_json(const listing *all) {
    const app_state *s = all->state;
    const sheet_state *sheet = s->sheet;
    json_writer json = print_json_open();
    json_write_object(&json, NULL);
    json_write_text(&json, "name", sheet->name);
    json_write_integer(&json, "level", sheet->level);
    json_write_integer(&json, "xp", (int64_t)sheet->xp);
    json_write_integer(&json, "unspent_xp", (int64_t)sheet->unspent_xp);
    write_or_null(&json, "xp_to_next_level", all->progress.has_next, (int64_t)all->progress.missing);
    json_write_integer(&json, "skill_credits", sheet->skill_credits);
    json_write_integer(&json, "luminance", (int64_t)sheet->luminance);
    json_write_integer(&json, "coins", sheet->coins);
    json_write_integer(&json, "burden", sheet->burden);
    json_write_integer(&json, "capacity", character_current_capacity(s));
    json_write_double(&json, "run_rate", round(character_run_rate(s) * 1000) / 1000);
    json_write_integer(&json, "vitae", character_text_vitae_percent(s));
    json_write_integer(&json, "deaths", sheet->deaths);
    json_write_bool(&json, "dead", s->danger->dead);
    if (s->danger->attacked)
        json_write_text(&json, "attacker", s->danger->attacker);
    else
        json_write_null(&json, "attacker");
    write_values(&json, all, "attributes", STAT_ATTRIBUTE);
    write_values(&json, all, "vitals", STAT_VITAL);
    write_values(&json, all, "skills", STAT_SKILL);
    write_details(&json, all);
    write_enchantments(&json, all);
    json_write_object_end(&json);
    print_json_close(&json);
}

static void print_standing(const listing *all) {
    const app_state *s = all->state;
    const sheet_state *sheet = s->sheet;
    arena *memory = all->memory;
    uint32_t capacity = character_current_capacity(s);
    print_line("%s, level %u", sheet->name, sheet->level);
    print_line("  Experience     %s, of which %s unspent", text_grouped(memory, sheet->xp),
               text_grouped(memory, sheet->unspent_xp));
    if (all->progress.has_next)
        print_line("  Next level     in %s", text_grouped(memory, all->progress.missing));
    if (sheet->luminance) print_line("  Luminance      %s", text_grouped(memory, sheet->luminance));
    print_line("  Skill credits  %u", sheet->skill_credits);
    print_line("  Pyreals        %s", text_grouped(memory, sheet->coins));
    print_line("  Burden         %s of %s", text_grouped(memory, sheet->burden),
               text_grouped(memory, capacity));
    if (character_text_vitae_percent(s)) print_line("%s", character_text_vitae(s, memory));
    if (s->danger->dead) print_line("You have died. %s", s->danger->death);
    if (s->danger->attacked)
        print_line("Under attack by %s.", *s->danger->attacker ? s->danger->attacker : "something");
}

static const char *value_text(const listing *all, const sheet_stat *listed) {
    const stat_row *row = listed->row;
    if (listed->group == SHEET_GROUP_UNUSABLE) return "";
    if (row->stat.kind != STAT_VITAL) return arena_format(all->memory, "%u", row->value);
    uint32_t left = character_vital_left(all->state, row->stat.id);
    return row->value ? arena_format(all->memory, "%u/%u", left, row->value)
                      : arena_format(all->memory, "%u", left);
}

static const char *cost_text(const listing *all, const sheet_stat *listed) {
    if (listed->trainable)
        return arena_format(all->memory, "  train for %u credit%s", listed->train_cost,
                            listed->train_cost == 1 ? "" : "s");
    if (!listed->raise_cost) return "";
    return arena_format(all->memory, "  raise for %s XP", text_grouped(all->memory, listed->raise_cost));
}

static void print_heading(const char *heading) {
    putchar('\n');
    print_line("%s", heading);
}

static void print_text(const listing *all) {
    print_standing(all);
    EACH (const sheet_stat, listed, all->stats) {
        if (listed == all->stats.items || listed[-1].group != listed->group)
            print_heading(character_sheet_group_name(listed->group));
        print_line("  %-22s %7s%s", listed->row->name, value_text(all, listed), cost_text(all, listed));
    }
    if (all->enchantments.count) print_heading("Enchantments");
    EACH (const sheet_enchantment, spell, all->enchantments)
        print_line("  %-30s %7s  %s", spell->row->name, *spell->left ? spell->left : "lasting",
                   spell->surpassed ? "surpassed" : spell->effect);
}

void sheet_print(invocation *inv, const sheet_tables *tables) {
    const app_state *s = bus_state(inv->bus);
    listing all = {.state = s,
                   .stats = character_sheet_stats(s, tables, &inv->memory),
                   .enchantments = character_sheet_enchantments(s, tables, clock_now(), &inv->memory),
                   .progress = experience_level_progress(tables->xp, s->sheet->level, s->sheet->xp),
                   .memory = &inv->memory};
    if (invocation_has_option(inv, "--json"))
        print_json(&all);
    else
        print_text(&all);
}

bool sheet_require(invocation *inv, failure *why) {
    const app_state *s = bus_state(inv->bus);
    if (s->sheet->known) return true;
    if (s->connection->phase != PHASE_WORLD)
        return failed(why, "no character is in the world; `arwic enter NAME` enters it");
    return failed(why,
                  "the server describes a character as it enters the world, and Arwic has not seen that");
}
