#pragma once

/* A probe's answer to a question of yes or no. Zero means that it never ran. */
enum { LB_ANSWER_NO = 1, LB_ANSWER_YES = 2 };
