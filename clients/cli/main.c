#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "options.h"
#include "output.h"
#include "subcommands.h"

typedef struct subcommand {
  const char *name, *summary;
  int (*run)(int argc, char **argv);
} subcommand;

static const subcommand subcommands[] = {
    {"watch", "Follow a world: in colour in a terminal, or up to a tick", run_watch},
    {"send", "Send commands to a world, and print the replies", run_send},
    {"record", "Save a world's stream as a recording", run_record},
    {"replay", "Verify a recording, or seek in it", run_replay},
    {"render", "Turn a scene, a recording or a live world into video", run_render},
    {"load", "Load a server with viewers, and measure what they get", run_load},
    {"sim", "Run a scene with no server, at full speed", run_sim},
    {"bottle", "Find the liquid's surface in a tilted bottle", run_bottle},
    {"solve", "Solve a scene of bottles", run_solve},
    {"kernels", "List the kernels that this CPU can run", run_kernels},
};

enum { SUBCOMMAND_COUNT = sizeof subcommands / sizeof *subcommands };

/* With no subcommand named, there is only --help, --version or a wrong call left. */
[[noreturn]] static void explain(int argc, char **argv) {
  char summary[2048];
  FILE *text = fmemopen(summary, sizeof summary, "w");
  if (!text) exit_failure("out of memory");
  fputs("Simulate, watch, disturb and record Tarn's shared water.\vCommands:\n", text);
  for (int i = 0; i < SUBCOMMAND_COUNT; i++)
    fprintf(text, "  %-10s %s\n", subcommands[i].name, subcommands[i].summary);
  fputs("\n`tarn COMMAND --help' describes each.", text);
  fclose(text);

  program_spec program = {.name = "tarn",
                          .operand_names = "COMMAND [ARGUMENT...]",
                          .summary = summary,
                          .least_operands = 1,
                          .most_operands = 1};
  operand_list operands = options_parse(&program, argc > 2 ? 2 : argc, argv);
  exit_wrong_call("there is no command '%s'; `tarn --help' lists them", operands.items[0]);
}

int main(int argc, char **argv) {
  for (int i = 0; argc > 1 && i < SUBCOMMAND_COUNT; i++) {
    if (strcmp(argv[1], subcommands[i].name) != 0) continue;
    int status = subcommands[i].run(argc - 1, argv + 1);
    flush_results();
    return status;
  }
  explain(argc, argv);
}
