/* Scaling, and images made ready for a pond. */
#include <stdlib.h>

#include "check.h"
#include "files.h"

static tarn_image scale(const tarn_image *image, int width, int height) {
  tarn_image scaled;
  tarn_problem problem;
  CHECK_THAT(tarn_image_scale(image, width, height, &scaled, &problem), "%s", problem.text);
  return scaled;
}

TEST(shrinking_averages_fine_detail_and_ignores_the_colour_of_clear_pixels) {
  tarn_image stripes = blank_image(210, 210);
  for (int y = 0; y < 210; y++)
    for (int x = 0; x < 210; x++) memcpy(pixel_at(&stripes, x, y), x % 2 ? "\xff\0\0\xff" : "\0\xff\0\0", 4);
  tarn_image small = scale(&stripes, 30, 30);
  for (int x = 2; x < 28; x++) {
    CHECK(memcmp(pixel_at(&small, x, 15), "\xff\0\0", 3) == 0);
    CHECK_NEAR(pixel_at(&small, x, 15)[3], 127.5, 3);
  }
  free(small.pixels);
  free(stripes.pixels);
}

TEST(scaling_crops_and_does_not_stretch) {
  tarn_image wide = blank_image(60, 20);
  for (int y = 0; y < 20; y++) memset(pixel_at(&wide, 20, y), 255, 80);
  tarn_image square = scale(&wide, 50, 50);
  check_quarters(&square, "WWWW");
  free(square.pixels);
  free(wide.pixels);
}

TEST(a_phone_photo_becomes_an_upright_floor) {
  tarn_assets *assets = tarn_assets_create();
  tarn_buffer photo = make_jpeg((jpeg_kind){4032, 3024, JCS_YCbCr, false, 6});
  tarn_image floor = decode(&add_file(assets, &photo, TARN_LAYER_FLOOR, 320, 180)->png);
  CHECK(floor.width == 320 && floor.height == 180);
  check_quarters(&floor, "BRWG");
  free(floor.pixels);
  tarn_buffer_free(&photo);
  tarn_assets_destroy(assets);
}

TEST(a_barrier_without_alpha_is_wall_where_a_channel_reaches_16) {
  uint8_t pixels[] = {15, 15, 15, 255, 16, 0, 0, 255, 0, 16, 0, 255, 0, 0, 16, 255};
  tarn_assets *assets = tarn_assets_create();
  tarn_buffer file = encode(&(tarn_image){pixels, 4, 1, sizeof pixels});
  const tarn_asset *barrier = add_file(assets, &file, TARN_LAYER_BARRIER, 0, 0);
  tarn_image image = decode(&barrier->png);
  for (int x = 0; x < 4; x++) CHECK_EQUAL(pixel_at(&image, x, 0)[3], x > 0 ? 255 : 0);
  CHECK(add_file(assets, &file, TARN_LAYER_FLOOR, 0, 0) != barrier);
  free(image.pixels);
  tarn_buffer_free(&file);
  tarn_assets_destroy(assets);
}

TEST(an_asset_is_named_by_its_own_file_which_holds_no_metadata) {
  tarn_assets *assets = tarn_assets_create();
  tarn_buffer file = make_png((png_kind){PNG_COLOR_TYPE_RGBA, .depth = 8});
  CHECK(memmem(file.data, file.size, "at home", 7));
  for (tarn_layer layer = TARN_LAYER_FLOOR; layer <= TARN_LAYER_BARRIER; layer++) {
    const tarn_asset *asset = add_file(assets, &file, layer, PNG_WIDTH, PNG_HEIGHT);
    CHECK(!memmem(asset->png.data, asset->png.size, "at home", 7));
    CHECK(add_file(assets, &asset->png, layer, 0, 0) == asset);
    CHECK(tarn_assets_find(assets, asset->name) == asset);

    char name[TARN_IMAGE_NAME_SIZE];
    tarn_image_name(&asset->hash, name);
    tarn_assets_remove(assets, asset);
    CHECK(!tarn_assets_find(assets, name));
  }
  tarn_buffer_free(&file);
  tarn_assets_destroy(assets);
}

/* Saves and recordings hold assets that another version's compressor wrote. */
TEST(a_bare_png_keeps_its_bytes_whoever_compressed_it) {
  static const char stored[] = "\211PNG\15\12\32\12\0\0\0\15IHDR\0\0\0\1\0\0\0\1\10\2\0\0\0\220wS\336\0\0\0"
                               "\17IDATx\1\1\4\0\373\377\0abc\2N\1\47\317\64S\334\0\0\0\0IEND\256B\140\202";
  tarn_assets *assets = tarn_assets_create();
  tarn_buffer file = {.data = (uint8_t *)stored, .size = sizeof stored - 1};
  CHECK_CONTAINS(add_file(assets, &file, TARN_LAYER_FLOOR, 1, 1)->name,
                 "60e0f4820f2c27381ed24ecd32a0d64b89006d0a8a21105279563b698a9db20f");
  tarn_assets_destroy(assets);
}

TEST(art_is_drawn_at_any_size_and_alike_each_time) {
  static const int sizes[][2] = {{3, 3}, {1000, 4}, {5, 700}, {321, 179}};
  tarn_assets *assets = tarn_assets_create();
  tarn_problem problem;
  for (size_t i = 0; i < 2 * sizeof sizes / sizeof *sizes; i++) {
    const char *name = i % 2 ? "lilies" : "pebbles";
    int width = sizes[i / 2][0], height = sizes[i / 2][1];
    const tarn_asset *asset = tarn_assets_add_art(assets, name, (tarn_layer)(i % 2), width, height, &problem);
    CHECK(asset && asset->width == width && asset->height == height);
    CHECK(tarn_assets_add_art(assets, name, asset->layer, width, height, &problem) == asset);
  }
  CHECK(!tarn_assets_add_art(assets, "koi", TARN_LAYER_FLOOR, 9, 9, &problem));
  CHECK_CONTAINS(problem.text, "\"koi\"");
  CHECK(!tarn_assets_add_art(assets, "pebbles", TARN_LAYER_FLOOR, 16384, 16384, &problem));
  CHECK_CONTAINS(problem.text, "too large");
  tarn_assets_destroy(assets);
}
