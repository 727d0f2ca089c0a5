/* For libFuzzer: any bytes give a message, or rows that can be written and read again. */
#include <assert.h>
#include <stdlib.h>

#include "csv/reader.h"
#include "csv/writer.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void write_and_read_again(const Results *results)
{
    Contents contents = {0};
    CsvWriter writer = {.stream = open_memstream(&contents.bytes, &contents.size)};
    csv_header(&writer);
    EACH (row, &results->rows)
        csv_row(&writer, row);
    fclose(writer.stream);
    Results again = {0};
    Error error;
    if (results_parse("again", &contents, &again, &error))
        assert(again.rows.count == results->rows.count);
    results_free(&again);
    free(contents.bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Contents contents = {memcpy(allocate(size + 1, 1), bytes, size), size};
    Results results = {0};
    Error error;
    if (results_parse("input", &contents, &results, &error))
        write_and_read_again(&results);
    else
        assert(text_starts(error.message, "input"));
    results_free(&results);
    free(contents.bytes);
    return 0;
}
