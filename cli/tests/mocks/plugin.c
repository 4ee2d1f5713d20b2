/* The starter plug-in, with the fault that the environment variable MOCK names. Those of `play`
 * show when a three-cell piece is accepted with its anchor in row 5. Each process notes its id
 * in the folder that MOCK_PIDS names. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <gridlaw/plugin.h>

const gridlaw_plugin* starter_entry(void);

static bool mock_is(const char* name) {
  const char* const mock = getenv("MOCK");
  return mock != NULL && strcmp(mock, name) == 0;
}

static gridlaw_answer play(void* game, gridlaw_shape shape, gridlaw_cell at, gridlaw_reply* reply) {
  const gridlaw_answer answer = starter_entry()->play(game, shape, at, reply);
  if (answer != GRIDLAW_YES || shape.size != 3 || at.row != 5) return answer;
  puts("last words");
  if (mock_is("crash")) raise(SIGSEGV);
  if (mock_is("abort")) abort();
  if (mock_is("exit")) exit(0);
  if (mock_is("read-input")) getchar();
  while (mock_is("hang")) pause();
  while (mock_is("flood")) puts("more of the same");
  return mock_is("bad-answer") ? 7 : answer;
}

static void note_pid(void) {
  const char* const folder = getenv("MOCK_PIDS");
  if (folder == NULL) return;
  char name[4096];
  snprintf(name, sizeof name, "%s/%d", folder, (int)getpid());
  FILE* const file = fopen(name, "w");
  if (file != NULL) fclose(file);
}

static void* create(void) {
  note_pid();
  if (mock_is("crash-at-start")) abort();
  while (mock_is("hang-at-start")) pause();
  return mock_is("no-game") || (mock_is("needs-file") && access("game.dat", R_OK) != 0) ? NULL
                                                                                        : stdout;
}

static void repeating_piece(void* game, gridlaw_rules rules, gridlaw_shape_list* pieces) {
  (void)game, (void)rules;
  gridlaw_add_cell(&pieces->offsets, 0, 0);
  gridlaw_add_cell(&pieces->offsets, 0, 0);
  gridlaw_end_shape(pieces);
}

const gridlaw_plugin* gridlaw_plugin_entry(void) {
  static struct {
    gridlaw_plugin table;
    void* later_field;
  } newer;
  gridlaw_plugin* const table = &newer.table;
  *table = *starter_entry();
  table->create = create;
  table->play = play;
  if (mock_is("version")) table->version = 2;
  if (mock_is("size")) table->size = 8;
  if (mock_is("newer")) table->size = sizeof newer;
  if (mock_is("older")) table->size = offsetof(gridlaw_plugin, place);
  if (mock_is("no-board")) table->board = NULL;
  if (mock_is("bad-rules")) table->rules = "8x8-boxes";
  if (mock_is("bad-piece") || mock_is("older")) table->pieces = repeating_piece;
  return mock_is("no-table") ? NULL : table;
}
