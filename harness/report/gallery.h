/* Writes figures as data and a gnuplot script that stands alone, and has gnuplot draw them. A
 * script is the figure's variables, then plots/style.gp, then one of the templates beside that. */
#pragma once

#include "base/files.h"
#include "csv/writer.h"
#include "report/runs.h"

typedef struct {
    const char *name; /* of its files */
    const char *title;
} Picture;

typedef struct {
    const Runs *runs;
    const char *folder;
    ARRAY(Picture) pictures;
    bool failed;
    Error error;
} Gallery;

typedef struct {
    Gallery *gallery;
    Draft script;
    Draft data;
    CsvWriter writer;
} Figure;

/* What a figure shows. */
typedef struct {
    const char *name;
    const char *title;
    const char *quantity; /* with its unit */
    const char *settings; /* what its rows have in common */
    RowList rows;
    bool without_intervals;
} Topic;

/* After a failure, which the gallery keeps, this gives false for every figure. */
bool figure_begin(Figure *figure, Gallery *gallery, const Topic *topic, const char *columns);
void figure_text(Figure *figure, const char *variable, const char *text);
void figure_number(Figure *figure, const char *variable, double number);
/* Frees the list. */
void figure_texts(Figure *figure, const char *variable, TextList *texts);
/* Labels a place on the x or y axis. The label must be launchbench's own text. */
void figure_tick(Figure *figure, char axis, const char *label, double place);
void figure_end(Figure *figure, const char *template);

bool gallery_can_draw(Error *error);
bool gallery_draw(Gallery *gallery, Error *error);
