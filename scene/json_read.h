/* Reading JSON values, with errors that name the field and what it allows. */
#ifndef TARN_SCENE_JSON_READ_H
#define TARN_SCENE_JSON_READ_H

#include <tarn/scene.h>

/* Takes 6.0 for 6. */
bool read_integer(const json_t *value, const char *name, int64_t least, int64_t most, int64_t *integer,
                  tarn_problem *problem);
/* Rounds a number to thousandths, in which the range is given too. */
bool read_thousandths(const json_t *value, const char *name, int32_t least, int32_t most,
                      int32_t *thousandths, tarn_problem *problem);
bool read_flag(const json_t *value, const char *name, int32_t *flag, tarn_problem *problem);
/* `choices` ends with nullptr. */
bool read_choice(const json_t *value, const char *name, const char *const *choices, int32_t *choice,
                 tarn_problem *problem);
/* Fails on the first key of `object` that is not among `keys`, which ends with nullptr. */
bool check_keys(json_t *object, const char *const *keys, tarn_problem *problem);

/* Fails with "NAME must be EXPECTED, not VALUE", or with "NAME is missing" if `value` is nullptr. */
bool fail_value(const json_t *value, const char *name, const char *expected, tarn_problem *problem);

#endif
