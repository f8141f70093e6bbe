#include "options.h"

#include <argp.h>
#include <errno.h>
#include <error.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_OPTIONS = 64, FIRST_KEY = 0x100 };

typedef struct parse_state {
  const program_spec *program;
  int option_count;
  bool given[MOST_OPTIONS];
  operand_list operands;
} parse_state;

static double parse_number(const option_spec *option, const char *text, struct argp_state *state) {
  char *end = nullptr;
  double value = strtod(text, &end);
  bool in_range = value >= option->least && value <= option->most;
  if (end == text || *end || !in_range || (option->integer && value != floor(value)))
    argp_error(state, "--%s takes a %snumber from %.16g to %.16g, not '%s'", option->name,
               option->integer ? "whole " : "", option->least, option->most, text);
  return value;
}

static tarn_kernel parse_kernel(const char *text, struct argp_state *state) {
  tarn_kernel kernel = TARN_KERNEL_AUTO;
  if (tarn_kernel_from_name(text, &kernel))
    argp_error(state, "there is no kernel '%s'; the kernels are scalar, sse2, avx2, avx512 and neon", text);
  if (!tarn_kernel_available(kernel)) argp_error(state, "this CPU cannot run the kernel '%s'", text);
  return kernel;
}

static void store(const option_spec *option, const char *text, struct argp_state *state) {
  if (option->flag) *option->flag = true;
  if (option->text) *option->text = text;
  if (option->integer) *option->integer = (int64_t)parse_number(option, text, state);
  if (option->number) *option->number = parse_number(option, text, state);
  if (option->kernel) *option->kernel = parse_kernel(text, state);
  if (!option->list) return;
  if (option->list->count == OPTIONS_LIST_CAPACITY)
    argp_error(state, "--%s may be given at most %d times", option->name, OPTIONS_LIST_CAPACITY);
  option->list->items[option->list->count++] = text;
}

static void check_complete(const parse_state *parse, struct argp_state *state) {
  const program_spec *program = parse->program;
  if (parse->operands.count < program->least_operands)
    argp_error(state, "expected %s", program->operand_names);
  if (parse->operands.count > program->most_operands)
    argp_error(state, "unexpected argument '%s'", parse->operands.items[program->most_operands]);
  for (int i = 0; i < parse->option_count; i++)
    if (program->options[i].required && !parse->given[i])
      argp_error(state, "--%s is required", program->options[i].name);
}

static error_t on_key(int key, char *text, struct argp_state *state) {
  parse_state *parse = state->input;
  int index = key - FIRST_KEY;
  if (key == ARGP_KEY_ARGS) {
    parse->operands = (operand_list){state->argv + state->next, state->argc - state->next};
  } else if (key == ARGP_KEY_END) {
    check_complete(parse, state);
  } else if (index >= 0 && index < parse->option_count) {
    parse->given[index] = true;
    store(&parse->program->options[index], text, state);
  } else {
    return ARGP_ERR_UNKNOWN;
  }
  return 0;
}

static void print_version(FILE *stream, struct argp_state *state) {
  fprintf(stream, "%s %s\n", state->name, TARN_VERSION);
}

operand_list options_parse(const program_spec *program, int argc, char **argv) {
  struct argp_option table[MOST_OPTIONS + 1] = {};
  parse_state parse = {.program = program};
  for (const option_spec *option = program->options; option && option->name; option++) {
    if (parse.option_count == MOST_OPTIONS) abort();
    table[parse.option_count] = (struct argp_option){.name = option->name,
                                                     .key = FIRST_KEY + parse.option_count,
                                                     .arg = option->value_name,
                                                     .doc = option->help};
    parse.option_count++;
  }
  argp_err_exit_status = EXIT_WRONG_CALL;
  argp_program_version_hook = print_version;
  argv[0] = program_invocation_name = (char *)program->name;
  struct argp parser = {.options = parse.option_count ? table : nullptr, /* argp's help leaks an empty one */
                        .parser = on_key,
                        .args_doc = program->operand_names,
                        .doc = program->summary};
  error_t failure = argp_parse(&parser, argc, argv, 0, nullptr, &parse);
  if (failure) error(EXIT_FAILURE, failure, "cannot read the command line");
  return parse.operands;
}

[[gnu::format(printf, 1, 0)]] static void print_message(const char *format, va_list values);
static void print_message(const char *format, va_list values) {
  fprintf(stderr, "%s: ", program_invocation_name);
  vfprintf(stderr, format, values);
  fputc('\n', stderr);
}

void exit_wrong_call(const char *format, ...) {
  va_list values;
  va_start(values, format);
  print_message(format, values);
  va_end(values);
  exit(EXIT_WRONG_CALL);
}

void exit_failure(const char *format, ...) {
  va_list values;
  va_start(values, format);
  print_message(format, values);
  va_end(values);
  exit(EXIT_FAILURE);
}
