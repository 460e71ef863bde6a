# Draws a ringed planet on a graded sky, as a binary PGM of the given width and height.
BEGIN {
    printf "P5\n%d %d\n255\n", width, height
    radius = height / 3
    for (y = 0; y < height; y++) {
        for (x = 0; x < width; x++) {
            across = (x - width / 2) / radius
            down = (y - height / 2) / radius
            ring = across ^ 2 + (4 * down) ^ 2
            grey = 40 * y / height
            if (across ^ 2 + down ^ 2 < 1) grey = 150 - 60 * across
            if (ring > 2 && ring < 3 && (down > 0 || across ^ 2 + down ^ 2 >= 1)) grey = 235
            printf "%c", int(grey)
        }
    }
}
