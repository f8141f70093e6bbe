/* The subcommands of `tarn`. Each takes its own name as argv[0], and returns the exit status. */
#ifndef TARN_CLI_SUBCOMMANDS_H
#define TARN_CLI_SUBCOMMANDS_H

int run_kernels(int argc, char **argv);
int run_sim(int argc, char **argv);
int run_bottle(int argc, char **argv);
int run_solve(int argc, char **argv);
int run_send(int argc, char **argv);
int run_watch(int argc, char **argv);
int run_load(int argc, char **argv);
int run_record(int argc, char **argv);
int run_replay(int argc, char **argv);
int run_render(int argc, char **argv);

#endif
