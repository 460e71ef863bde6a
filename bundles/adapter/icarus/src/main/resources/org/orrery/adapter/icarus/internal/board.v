// The board around a user's design: a clock, a reset, and a stream of bytes each way.
// It runs in the board's folder, with its output on descriptor 3.
module orrery_board;
  localparam [31:0] STDIN = 32'h8000_0000;
  // Clocks without a byte in or out after which the design is taken to have hung.
  localparam PATIENCE = 1_000_000;
  // Clocks between looks at the configuration of the pins.
  localparam REFRESH = 256;

  reg clk = 0, rst = 1, in_valid = 0, in_end = 0;
  reg [7:0] in_data = 0;
  wire in_ready, out_valid, out_end;
  wire [7:0] out_data;

  top design_under_use (
      .clk(clk), .rst(rst),
      .in_valid(in_valid), .in_data(in_data), .in_ready(in_ready), .in_end(in_end),
      .out_valid(out_valid), .out_data(out_data), .out_end(out_end));

  reg [7:0] inverted[0:0];
  reg taken;
  integer sink, next, idle = 0, clocks = 0;

  task tick;
    begin
      #1 clk = 1;
      #1 clk = 0;
    end
  endtask

  initial begin
    // Appending leaves alone what the task has already written to the same file.
    sink = $fopen("/dev/fd/3", "ab");
    if (sink == 0) $fatal(1, "the board cannot write to standard output");
    tick;
    rst = 0;
    taken = 1;
    forever begin
      if (clocks % REFRESH == 0) $readmemh("pins", inverted);
      if (taken) begin
        next = $fgetc(STDIN);
        in_valid = next >= 0;
        in_end = next < 0;
        in_data = next;
      end
      #1 taken = in_valid && in_ready === 1'b1;
      idle = taken || out_valid === 1'b1 ? 0 : idle + 1;
      if (out_valid === 1'b1) begin
        if (^out_data === 1'bx) $fatal(1, "the design puts out a byte with undefined bits");
        $fwrite(sink, "%c", out_data ^ inverted[0]);
      end
      if (out_end === 1'b1) begin
        $fclose(sink);
        $finish(0);
      end
      if (idle == PATIENCE) $fatal(1, "the design neither takes, gives nor raises out_end");
      clocks = clocks + 1;
      tick;
    end
  end
endmodule
