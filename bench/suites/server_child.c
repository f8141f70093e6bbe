#include "suites/server_child.h"

#include <errno.h>
#include <fcntl.h>
#include <options.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "machine/system_files.h"

[[noreturn]] static void become(const char *const *arguments, const char *state_home) {
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  setenv("XDG_STATE_HOME", state_home, true);
  unsetenv("TARN_TOKEN");
  execvp(arguments[0], (char *const *)arguments);
  fprintf(stderr, "cannot run %s: %s\n", arguments[0], strerror(errno));
  _exit(EXIT_FAILURE);
}

child child_start(const char *const *arguments, const char *state_home) {
  int output[2], errors[2];
  pid_t id = pipe2(output, O_CLOEXEC) || pipe2(errors, O_CLOEXEC) ? -1 : fork();
  if (id < 0) exit_failure("cannot start %s: %s", arguments[0], strerror(errno));
  if (id == 0) {
    dup2(output[1], STDOUT_FILENO);
    dup2(errors[1], STDERR_FILENO);
    become(arguments, state_home);
  }
  close(output[1]);
  close(errors[1]);
  return (child){id, fdopen(output[0], "r"), fdopen(errors[0], "r")};
}

bool child_await(FILE *stream, const char *text, char line[CHILD_LINE_SIZE]) {
  line[0] = '\0';
  while (fgets(line, CHILD_LINE_SIZE, stream)) {
    line[strcspn(line, "\n")] = '\0';
    if (strstr(line, text)) return true;
  }
  return false;
}

void child_stop(child *running) {
  kill(running->id, SIGTERM);
  fclose(running->output);
  fclose(running->errors);
  waitpid(running->id, nullptr, 0);
}

double child_cpu_seconds(const child *running) {
  clockid_t clock;
  struct timespec used;
  if (clock_getcpuclockid(running->id, &clock) || clock_gettime(clock, &used)) return 0;
  return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

double child_resident_bytes(const child *running) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/status", (int)running->id);
  return (double)number_in(read_field("", path, "VmRSS", -1));
}
