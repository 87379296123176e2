#include "cuda/images.h"

#include "cuda/devices.h"
#include "kernel_images.h"

const char CUDA_ARCHITECTURES[] = KERNEL_ARCHITECTURES;

#define EMBED(stage, tables)                                                               \
    __asm__(".pushsection .rodata\n.balign 16\nimage_" #stage "_" #tables                  \
            ":\n.incbin \"" KERNEL_DIRECTORY #stage "." #tables ".fatbin\"\n.popsection"); \
    extern const unsigned char image_##stage##_##tables[] __attribute__((visibility("hidden")));
KERNEL_IMAGES(EMBED)

__asm__(".pushsection .rodata\n.globl LINKS_PTX\n.hidden LINKS_PTX\nLINKS_PTX:\n.incbin \"" KERNEL_DIRECTORY
        "links.ptx\"\n.byte 0\n.popsection");

// The build lists each stage's images from the most tables down.
#define DESCRIBE(stage, tables) {STAGE_##stage, tables, image_##stage##_##tables},
static const struct kernel_image IMAGES[] = {KERNEL_IMAGES(DESCRIBE)};

const struct kernel_image *kernel_image_find(enum stage stage, unsigned most_tables)
{
    for (size_t i = 0; i < sizeof IMAGES / sizeof *IMAGES; i++)
        if (IMAGES[i].stage == stage && IMAGES[i].tables <= most_tables)
            return &IMAGES[i];
    return nullptr;
}
