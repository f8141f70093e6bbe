/* Pictures of whole worlds. */
#include <stdlib.h>

#include <tarn/rack.h>

#include "check.h"
#include "files.h"

static tarn_buffer read_case(const char *name) {
  char path[512];
  snprintf(path, sizeof path, "%s/cases/picture/%s", TEST_DIRECTORY, name);
  FILE *file = fopen(path, "rb");
  CHECK_THAT(file, "cannot open %s", path);
  tarn_buffer contents = {};
  for (int byte; (byte = getc(file)) != EOF;) tarn_buffer_append(&contents, &(uint8_t){byte}, 1);
  fclose(file);
  return contents;
}

static void set_image(tarn_world *world, tarn_assets *assets, const char *name, tarn_layer layer) {
  tarn_buffer file = read_case(name);
  tarn_command command = tarn_command_make(TARN_OP_IMAGE);
  command.layer = layer;
  command.data = tarn_buffer_bytes(&add_file(assets, &file, layer, 160, 96)->command_data);
  CHECK_OK(tarn_world_apply(world, &command));
  tarn_buffer_free(&file);
}

static tarn_world *pond_with_look(int width, int height, tarn_look look) {
  tarn_world *world;
  CHECK_OK(tarn_world_create_pond(width, height, nullptr, &world));
  tarn_command set = tarn_command_make(TARN_OP_SET);
  set.view = look.view;
  set.refraction = look.refraction;
  set.light = look.light;
  CHECK_OK(tarn_world_apply(world, &set));
  return world;
}

static tarn_image draw(tarn_camera *camera, const tarn_world *world) {
  tarn_image picture;
  tarn_problem problem;
  CHECK_THAT(tarn_camera_draw(camera, world, &picture, &problem), "%s", problem.text);
  return picture;
}

TEST(the_reference_picture_is_reproduced_exactly) {
  tarn_assets *assets = tarn_assets_create();
  tarn_world *world = pond_with_look(160, 96, (tarn_look){.refraction = 5});
  set_image(world, assets, "floor.png", TARN_LAYER_FLOOR);
  set_image(world, assets, "leaf.png", TARN_LAYER_BARRIER);
  tarn_command drop = tarn_command_make(TARN_OP_DROP);
  drop.x = 22;
  drop.y = 40;
  drop.radius = 9;
  drop.strength = -4096;
  CHECK_OK(tarn_world_apply(world, &drop));
  tarn_world_advance(world, 40);

  tarn_buffer file = read_case("expected.png");
  tarn_image expected = decode(&file);
  FOR_EACH_KERNEL(kernel) {
    tarn_camera *camera = tarn_camera_create(assets, &(tarn_compute){.kernel = kernel});
    CHECK(memcmp(draw(camera, world).pixels, expected.pixels, expected.stride * expected.height) == 0);
    tarn_camera_destroy(camera);
  }

  tarn_camera *without_images = tarn_camera_create(nullptr, nullptr);
  tarn_problem problem;
  CHECK(!tarn_camera_draw(without_images, world, &(tarn_image){}, &problem));
  CHECK_CONTAINS(problem.text, "missing");
  tarn_camera_destroy(without_images);
  free(expected.pixels);
  tarn_buffer_free(&file);
  tarn_world_destroy(world);
  tarn_assets_destroy(assets);
}

TEST(a_lone_picture_of_intensity_shows_no_single_wave) {
  tarn_world *world = pond_with_look(200, 200, (tarn_look){.view = TARN_VIEW_INTENSITY});
  tarn_command source = tarn_command_make(TARN_OP_OSCILLATOR);
  source.x = source.y = 100;
  source.strength = 4000;
  CHECK_OK(tarn_world_apply(world, &source));
  tarn_world_advance(world, 150);
  uint64_t checksum = tarn_world_checksum(world);

  tarn_camera *camera = tarn_camera_create(nullptr, nullptr);
  tarn_image picture = draw(camera, world);
  for (int x = 110; x < 140; x += 4) CHECK(pixel_at(&picture, x, 100)[0] > pixel_at(&picture, x + 4, 100)[0]);
  CHECK(tarn_world_checksum(world) == checksum);
  tarn_camera_destroy(camera);
  tarn_world_destroy(world);
}

TEST(one_camera_draws_racks_and_ponds_in_turn) {
  tarn_board board;
  tarn_rack rack;
  tarn_world *bottles, *pond = pond_with_look(1280, 720, (tarn_look){});
  CHECK_OK(tarn_board_deal(1, 2, 2, 1, &board));
  CHECK_OK(tarn_rack_init(&rack, &board));
  CHECK_OK(tarn_world_create_rack(&rack, &bottles));

  tarn_camera *camera = tarn_camera_create(nullptr, nullptr);
  uint32_t corners[3];
  for (int i = 0; i < 3; i++)
    memcpy(&corners[i], draw(camera, i == 1 ? pond : bottles).pixels, sizeof *corners);
  CHECK(corners[0] == corners[2] && corners[0] != corners[1]);
  tarn_camera_destroy(camera);
  tarn_world_destroy(bottles);
  tarn_world_destroy(pond);
}
