// A streaming Sobel edge filter for 8-bit binary PGM images up to 4,096 pixels wide: one byte in
// and one out at each clock. A pixel's value is |Gx| + |Gy| of the 3x3 block that ends at it, up
// to 255, so the first two rows and columns are black.
module top (
    input clk,
    input rst,
    input in_valid,
    input [7:0] in_data,
    output in_ready,
    input in_end,
    output out_valid,
    output [7:0] out_data,
    output out_end
);
  localparam MAX_WIDTH = 4096;

  // The header is four words, which are passed on as they are.
  reg [2:0] words;
  reg in_word, in_comment;
  reg [12:0] width;
  wire in_header = words < 4;
  wire comment = in_data == "#" || (in_comment && in_data != "\n");
  wire blank = in_data <= " " || comment;

  // The two rows above, and the two columns to the left of this one.
  reg [7:0] above[0:MAX_WIDTH-1], two_above[0:MAX_WIDTH-1];
  reg [7:0] top_left, top_middle, left, middle, bottom_left, bottom_middle;
  reg [12:0] column;
  reg [1:0] rows;
  wire [7:0] top_right = two_above[column], right = above[column], bottom_right = in_data;

  function [10:0] distance(input [9:0] one, input [9:0] other);
    distance = one > other ? one - other : other - one;
  endfunction

  function [9:0] weighted(input [7:0] first, input [7:0] second, input [7:0] third);
    weighted = first + 2 * second + third;
  endfunction

  wire [10:0] strength =
      distance(weighted(top_right, right, bottom_right), weighted(top_left, left, bottom_left))
      + distance(weighted(bottom_left, bottom_middle, bottom_right), weighted(top_left, top_middle, top_right));

  assign in_ready = 1;
  assign out_valid = in_valid;
  assign out_end = in_end;
  assign out_data = in_header ? in_data : rows < 2 || column < 2 ? 0 : strength > 255 ? 255 : strength[7:0];

  always @(posedge clk) begin
    if (rst) begin
      {words, in_word, in_comment, width, column, rows} <= 0;
    end else if (in_valid && in_header) begin
      if (!blank && words == 1) width <= 10 * width + in_data - "0";
      if (blank && in_word) words <= words + 1;
      in_word <= !blank;
      in_comment <= comment;
    end else if (in_valid) begin
      two_above[column] <= right;
      above[column] <= bottom_right;
      {top_left, left, bottom_left} <= {top_middle, middle, bottom_middle};
      {top_middle, middle, bottom_middle} <= {top_right, right, bottom_right};
      column <= column + 1 == width ? 0 : column + 1;
      if (column + 1 == width && rows < 2) rows <= rows + 1;
    end
  end
endmodule
