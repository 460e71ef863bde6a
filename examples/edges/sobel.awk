# The Sobel filter of sobel.v, for a CPU. It reads the bytes of a binary PGM as decimal numbers.

function magnitude(value) { return value < 0 ? -value : value }

# The header is four words, which are passed on as they are.
function header(byte,    blank) {
    printf "%c", byte
    if (byte == 35) in_comment = 1
    else if (byte == 10) in_comment = 0
    blank = byte <= 32 || in_comment
    if (!blank && words == 1) width = 10 * width + byte - 48
    if (blank && in_word) words++
    in_word = !blank
}

function at(left, up) { return grey[(row - up) % 3, column - left] }

function pixel(byte,    across, down, edge) {
    grey[row % 3, column] = byte
    if (row >= 2 && column >= 2) {
        across = at(0, 2) + 2 * at(0, 1) + at(0, 0) - at(2, 2) - 2 * at(2, 1) - at(2, 0)
        down = at(2, 0) + 2 * at(1, 0) + at(0, 0) - at(2, 2) - 2 * at(1, 2) - at(0, 2)
        edge = magnitude(across) + magnitude(down)
    }
    printf "%c", (edge > 255 ? 255 : edge + 0)
    if (++column == width) {
        column = 0
        row++
    }
}

BEGIN { row = column = 0 }
{ for (field = 1; field <= NF; field++) if (words < 4) header($field + 0); else pixel($field + 0) }
