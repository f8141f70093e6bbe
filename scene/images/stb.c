/* stb is a library of headers, of which one file must ask for the code. */
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#include <stb/stb_image_resize.h>
