#include "console.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#define ENTER "\033[?1049h\033[?25l\033[?7l"  /* the second screen, no cursor, no wrapping */
#define REPORT_MOUSE "\033[?1002h\033[?1006h" /* presses and drags, in SGR form */
#define LEAVE "\033[?1006l\033[?1002l\033[0m\033[?7h\033[?25h\033[?1049l"

enum { ESCAPE = '\033', BUTTON_LEFT = 0, BUTTON_LEFT_HELD = 32, DEFAULT_COLUMNS = 80, DEFAULT_ROWS = 24 };

static struct {
  bool open, has_keyboard;
  struct termios before;
  char typed[256]; /* read and not yet used; always ends with a zero */
  char held_messages[1 << 16], frame[1 << 16];
} console;

void console_open(void) {
  console.open = true;
  console.has_keyboard = tcgetattr(STDIN_FILENO, &console.before) == 0;
  if (console.has_keyboard) {
    struct termios raw = console.before;
    raw.c_lflag &= ~(ICANON | ECHO);
    raw.c_cc[VMIN] = raw.c_cc[VTIME] = 0;
    raw.c_cc[VSUSP] = raw.c_cc[VQUIT] = _POSIX_VDISABLE; /* either would leave the terminal raw */
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &raw);
  }
  setvbuf(stderr, console.held_messages, _IOFBF, sizeof console.held_messages);
  setvbuf(stdout, console.frame, _IOFBF, sizeof console.frame);
  atexit(console_close);
  fputs(console.has_keyboard ? ENTER REPORT_MOUSE : ENTER, stdout);
}

void console_close(void) {
  if (!console.open) return;
  console.open = false;
  fputs(LEAVE, stdout);
  fflush(stdout);
  if (console.has_keyboard) tcsetattr(STDIN_FILENO, TCSAFLUSH, &console.before);
  fflush(stderr);
}

void console_size(int *columns, int *rows) {
  struct winsize size = {};
  ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
  *columns = size.ws_col ? size.ws_col : DEFAULT_COLUMNS;
  *rows = size.ws_row ? size.ws_row : DEFAULT_ROWS;
}

static void read_more(void) {
  size_t length = strlen(console.typed);
  if (length == sizeof console.typed - 1) length = 0; /* no sequence is so long */
  ssize_t count = read(STDIN_FILENO, console.typed + length, sizeof console.typed - 1 - length);
  console.typed[length + (count > 0 ? count : 0)] = '\0';
}

/* The length of the key or control sequence at the front; 0 if it has not all come. */
static size_t item_length(const char *text) {
  if (text[0] != ESCAPE) return text[0] != '\0';
  if (text[1] != '[') return text[1] != '\0';
  size_t length = 2 + strspn(text + 2, "0123456789;<=>?");
  return text[length] ? length + 1 : 0;
}

static bool interpret(const char *text, size_t length, console_input *input) {
  *input = (console_input){.type = INPUT_KEY, .key = text[0]};
  if (length == 1) return true;
  int button = 0;
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): four digits cannot overflow
  if (text[length - 1] != 'M' || sscanf(text, "\033[<%4d;%4d;%4d", &button, &input->column, &input->row) != 3)
    return false;
  input->column--;
  input->row--;
  input->type = button == BUTTON_LEFT ? INPUT_PRESS : INPUT_DRAG;
  return button == BUTTON_LEFT || button == BUTTON_LEFT_HELD;
}

bool console_read(console_input *input) {
  if (!console.has_keyboard) return false;
  read_more();
  for (size_t length; (length = item_length(console.typed)) != 0;) {
    bool meaningful = interpret(console.typed, length, input);
    memmove(console.typed, console.typed + length, strlen(console.typed + length) + 1);
    if (meaningful) return true;
  }
  return false;
}
