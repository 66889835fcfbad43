// Prints text from players, servers and files safely: no control character reaches a terminal.
#pragma once

#include <stdio.h>

#include "proto/bus/json_writer.h"

// One line, to standard output and to standard error.
__attribute__((format(printf, 1, 2))) void print_line(const char *format, ...);
__attribute__((format(printf, 1, 2))) void print_note(const char *format, ...);

// Each line of `text`: the first after `first_prefix`, and the others after `later_prefix`.
void print_lines(FILE *out, const char *first_prefix, const char *later_prefix, const char *text);

// A writer of indented JSON to standard output. What it holds is printed when it is flushed or closed.
json_writer print_json_open(void);
void print_json_flush(json_writer *json);
void print_json_close(json_writer *json);

// One line of JSON, as `inject` reads it.
void print_json_line(FILE *out, const message *m);
