// calendar: turns lines of JSON into an iCalendar file, for `arwic contracts --ics`. It is a program of its
// own because libical loads ICU, which would slow the start of every command.
//
// A line is {"uid", "title", "details", "link", "at", "alarm"}: `at` is Unix time, and `alarm` is how many
// seconds before it to remind, or -1.
#include <jansson.h>
#include <libical/ical.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/failure.h"

enum { SEQUENCE_EPOCH = 1577836800 }; // 2020, so that a count of seconds fits an integer

static struct icaltimetype utc(time_t at) {
    return icaltime_from_timet_with_zone(at, false, icaltimezone_get_utc_timezone());
}

static icalcomponent *new_alarm(const char *title, int before) {
    icalcomponent *alarm = icalcomponent_new_valarm();
    struct icaltriggertype trigger = {.time = icaltime_null_time(),
                                      .duration = icaldurationtype_from_int(-before)};
    icalcomponent_add_property(alarm, icalproperty_new_action(ICAL_ACTION_DISPLAY));
    icalcomponent_add_property(alarm, icalproperty_new_trigger(trigger));
    icalcomponent_set_description(alarm, title);
    return alarm;
}

// Calendars replace an event only by one with a higher sequence number, so that counts the time of export.
static icalcomponent *new_event(json_t *line, time_t now) {
    const char *uid, *title, *details, *link;
    json_int_t at;
    int alarm;
    if (json_unpack(line, "{ss ss ss ss sI si}", "uid", &uid, "title", &title, "details", &details, "link",
                    &link, "at", &at, "alarm", &alarm) != 0)
        return NULL;
    icalcomponent *event = icalcomponent_new_vevent();
    icalcomponent_set_uid(event, uid);
    icalcomponent_set_dtstamp(event, utc(now));
    icalcomponent_set_sequence(event, now > SEQUENCE_EPOCH ? (int)(now - SEQUENCE_EPOCH) : 0);
    icalcomponent_set_dtstart(event, utc((time_t)at));
    icalcomponent_set_summary(event, title);
    if (details[0]) icalcomponent_set_description(event, details);
    if (link[0]) icalcomponent_add_property(event, icalproperty_new_url(link));
    icalcomponent_add_property(event, icalproperty_new_transp(ICAL_TRANSP_TRANSPARENT));
    if (alarm >= 0) icalcomponent_add_component(event, new_alarm(title, alarm));
    return event;
}

// Events are printed one at a time, so that a large ledger takes no more memory than a small one.
static bool print_events(failure *why) {
    time_t now = time(NULL);
    char *text = NULL;
    size_t capacity = 0;
    bool valid = true;
    while (valid && getline(&text, &capacity, stdin) > 0) {
        json_t *line = json_loads(text, 0, NULL);
        icalcomponent *event = new_event(line, now);
        json_decref(line);
        valid = event != NULL;
        if (!valid) break;
        char *written = icalcomponent_as_ical_string_r(event);
        fputs(written, stdout);
        icalmemory_free_buffer(written);
        icalcomponent_free(event);
    }
    free(text);
    return valid || failed(why, "the calendar was given a line that is no event");
}

int main(void) {
    failure why = {"cannot write the calendar"};
    fputs("BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//Arwic//Arwic " ARWIC_VERSION "//EN\r\n"
          "X-WR-CALNAME:Arwic\r\n",
          stdout);
    if (!print_events(&why)) return failure_report("arwic", &why, EXIT_FAILURE);
    fputs("END:VCALENDAR\r\n", stdout);
    if (fflush(stdout) != 0 || ferror(stdout)) return failure_report("arwic", &why, EXIT_FAILURE);
    return EXIT_SUCCESS;
}
