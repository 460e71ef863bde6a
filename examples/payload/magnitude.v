// The last step of radar focusing. It takes the sizes of a sample's real and imaginary parts, a
// byte each, and gives its magnitude as the larger plus three eighths of the smaller, up to 255.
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
  reg has_real;
  reg [7:0] real_part;
  wire [7:0] larger = in_data > real_part ? in_data : real_part;
  wire [7:0] smaller = in_data > real_part ? real_part : in_data;
  wire [10:0] magnitude = larger + 3 * smaller / 8;

  assign in_ready = 1;
  assign out_valid = in_valid && has_real;
  assign out_data = magnitude > 255 ? 255 : magnitude[7:0];
  assign out_end = in_end;

  always @(posedge clk) begin
    if (rst) begin
      has_real <= 0;
    end else if (in_valid) begin
      has_real <= !has_real;
      real_part <= in_data;
    end
  end
endmodule
