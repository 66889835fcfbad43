#include "common/store/ledger_clock.h"

#include "common/base/files.h"
#include "common/base/text.h"

#define WHERE_STEPPED "WHERE boot_id = ?1 AND abs(?2 - booted_at) >= ?3"

ledger_boot ledger_boot_now(void) {
    ledger_boot boot = {.started_at = clock_boot_time()};
    buffer file = {0};
    if (file_read("/proc/sys/kernel/random/boot_id", sizeof boot.id, &file, NULL))
        text_copy(boot.id, sizeof boot.id, (const char *)file.data);
    boot.id[strcspn(boot.id, "\n")] = '\0';
    buffer_free(&file);
    return boot;
}

// Readers have made the same correction, so the revision stays.
void ledger_clock_follow(database *db, const ledger_boot *boot) {
    static const char *const updates[] = {
        ("UPDATE held_contracts SET done_at = done_at + step, repeats_at = repeats_at + step "
         "FROM (SELECT id, ?2 - booted_at AS step FROM characters " WHERE_STEPPED ") WHERE character = id"),
        ("UPDATE characters SET last_seen = last_seen + ?2 - booted_at, booted_at = ?2 " WHERE_STEPPED),
        ("UPDATE flag_lists SET listed_at = listed_at + ?2 - booted_at, "
         "clock_offset = clock_offset + ?2 - booted_at, booted_at = ?2 " WHERE_STEPPED),
        ("UPDATE timers SET ready_at = ready_at + ?2 - booted_at, set_at = set_at + ?2 - booted_at, "
         "booted_at = ?2 " WHERE_STEPPED),
    };
    for (size_t i = 0; i < COUNT_OF(updates); i++)
        database_run(db, updates[i], SQL_VALUES(LEDGER_BOOT_VALUES(boot), SQL_REAL(LEDGER_CLOCK_STEP)));
}
