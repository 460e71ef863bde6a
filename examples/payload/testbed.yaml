# The Dependable Multiprocessor's four data nodes, one with an FPGA. `up` gives that one an emulated board.
nodes:
  - {id: n1}
  - {id: n2}
  - {id: n3}
  - {id: n4, devices: {fpga: 1}}
