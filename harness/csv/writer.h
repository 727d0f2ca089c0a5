#pragma once

#include "model/row.h"

typedef struct {
    FILE *stream;
    bool in_line;
} CsvWriter;

void csv_text(CsvWriter *writer, const char *text);
void csv_texts(CsvWriter *writer, const char *const *texts, size_t count);

/* An empty cell for NAN. */
void csv_number(CsvWriter *writer, double value, int decimals);

/* An empty cell for a negative value. */
void csv_count(CsvWriter *writer, long long value);

void csv_end_line(CsvWriter *writer);

/* The key columns, from `benchmark` to `metric`. */
void csv_key_names(CsvWriter *writer);
void csv_key(CsvWriter *writer, const Point *point, const char *metric_name);

void csv_header(CsvWriter *writer);
void csv_row(CsvWriter *writer, const Row *row);

/* As many decimals as the row's value is written with. */
int row_decimals(const Row *row);

bool csv_write_environment(const char *path, const Environment *environment, Error *error);
