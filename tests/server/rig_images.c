#include <stdlib.h>

#include "rig.h"

static blob *make_noise_png(int width, int height) {
  tarn_image image = {malloc((size_t)width * height * 4), width, height, (size_t)width * 4};
  CHECK(image.pixels);
  for (size_t i = 0; i < image.stride * height; i++) image.pixels[i] = (uint8_t)random_bits();
  tarn_buffer file = {};
  tarn_problem problem;
  CHECK(tarn_image_encode_png(&image, &file, &problem));
  free(image.pixels);
  return blob_take(&file);
}

outcome rig_upload_noise(rig *rig, const char *name, tarn_layer layer, role sender) {
  room *room = hub_find(rig->hub, name);
  blob *file = make_noise_png(room_facts_of(room)->width, room_facts_of(room)->height);
  reply uploaded;
  room_upload_image(room, file, "noise.png", layer, sender, reply_to(&uploaded));
  blob_release(file);
  room_release(room);
  return rig_wait(rig, &uploaded);
}

void take_image_name(outcome uploaded, char image[TARN_IMAGE_NAME_SIZE]) {
  CHECK_THAT(uploaded.body, "%s", uploaded.problem.text);
  snprintf(image, TARN_IMAGE_NAME_SIZE, "%.*s", (int)uploaded.body->bytes.size, uploaded.body->bytes.data);
  blob_release(uploaded.body);
}

void rig_show_noise(rig *rig, const char *name, const char *layer, char image[TARN_IMAGE_NAME_SIZE]) {
  tarn_layer number = strcmp(layer, "floor") == 0 ? TARN_LAYER_FLOOR : TARN_LAYER_BARRIER;
  take_image_name(rig_upload_noise(rig, name, number, ROLE_ADMIN), image);
  char command[256];
  snprintf(command, sizeof command, "{'op':'image','layer':'%s','image':'%s'}", layer, image);
  CHECK_EQUAL(rig_send(rig, name, ROLE_ADMIN, command).verdict, VERDICT_OK);
}

bool rig_has_image(rig *rig, const char *image) {
  reply fetched;
  hub_fetch_image(rig->hub, image, reply_to(&fetched));
  blob_release(rig_wait(rig, &fetched).body);
  return fetched.outcome.verdict == VERDICT_OK;
}
