/* Taking over the terminal: its second screen, raw keys and the mouse. */
#ifndef TARN_CLI_CONSOLE_H
#define TARN_CLI_CONSOLE_H

typedef enum input_type { INPUT_KEY, INPUT_PRESS, INPUT_DRAG } input_type;

typedef struct console_input {
  input_type type;
  char key;
  int column, row; /* of the mouse, from 0 */
} console_input;

/* Messages on stderr wait until the console is closed, which also happens at exit. */
void console_open(void);
void console_close(void);
void console_size(int *columns, int *rows);
/* Never waits. False if there is nothing more. */
bool console_read(console_input *input);

#endif
