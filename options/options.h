/* Command lines, parsed by argp from one table per program or subcommand. The table also makes
 * --help, and from that the man pages and shell completion. */
#ifndef TARN_OPTIONS_H
#define TARN_OPTIONS_H

#include <stdint.h>

#include <tarn/compute.h>

enum { EXIT_WRONG_CALL = 2, OPTIONS_LIST_CAPACITY = 64 };

typedef struct option_list {
  const char *items[OPTIONS_LIST_CAPACITY];
  int count;
} option_list;

/* Set one of the destinations, which holds the default until the option is given. */
typedef struct option_spec {
  const char *name;
  const char *value_name; /* nullptr for a flag */
  const char *help;
  bool required;
  bool *flag;
  const char **text;
  option_list *list; /* an option that may be repeated */
  int64_t *integer;
  double *number;
  tarn_kernel *kernel;
  double least, most; /* the range of an integer or a number */
} option_spec;

typedef struct program_spec {
  const char *name;           /* "tarn sim" */
  const char *operand_names;  /* "SCENE" */
  const char *summary;        /* text after a '\v' follows the options in --help */
  const option_spec *options; /* ends with an entry that has no name */
  int least_operands, most_operands;
} program_spec;

typedef struct operand_list {
  char **items;
  int count;
} operand_list;

/* Fills the options' destinations. Exits after --help, --version or a wrong call. */
operand_list options_parse(const program_spec *program, int argc, char **argv);

/* Print "PROGRAM: message" on stderr, and exit with 2 and with 1. */
[[noreturn, gnu::format(printf, 1, 2)]] void exit_wrong_call(const char *format, ...);
[[noreturn, gnu::format(printf, 1, 2)]] void exit_failure(const char *format, ...);

#endif
